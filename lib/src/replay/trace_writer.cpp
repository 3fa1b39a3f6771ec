#include <algorithm>
#include <array>
#include <stdexcept>

#include <zstd.h>

#include "replay/trace_format.hpp"

namespace navsim {

Frame frame_of(const World& world) {
  return {.tick = world.tick(),
          .digest = world.digest(),
          .npcs = world.npc_table(),
          .bugs = world.bug_table(),
          .events = world.events(),
          .map = &world.map(),
          .changed_cells = world.changed_cells(),
          .doors = world.doors(),
          .exits = world.all_exits(),
          .rooms = world.rooms(),
          .rooms_stamp = world.rooms_stamp(),
          .links = world.links()};
}

NpcLabel label_of(const World& world, NpcId id) {
  const NpcDetails npc = world.details(id).value_or(NpcDetails{});
  return {.name = std::string(npc.name),
          .role = std::string(npc.role),
          .player = npc.player,
          .angle_offset = npc.angle_offset,
          .flies = npc.flies,
          .layer = std::string(npc.layer),
          .mass = npc.mass};
}

class TraceWriter::Encoder {
 public:
  Encoder(std::ostream& out, const TraceHeader& header)
      : file_(out, kTraceFormat),
        next_tick_(header.first_tick),
        npcs_(header.npcs),
        bugs_(header.bugs),
        planes_(npcs_.streams() + bugs_.streams()) {
    Packer packed;
    packed(header);
    std::string size;
    append_word(size, packed.bytes().size());
    file_.write(size.append(packed.bytes()));
  }

  void add(const World& world) {
    const Frame frame = frame_of(world);
    if (frame.tick != next_tick_++) {
      throw std::logic_error("a trace needs every tick, in order");
    }
    last_digest_ = frame.digest;
    append_word(digests_, frame.digest);
    npcs_.encode(frame.npcs, shapes_, std::span(planes_).first(npcs_.streams()));
    bugs_.encode(frame.bugs, shapes_, std::span(planes_).last(bugs_.streams()));
    add_scenery(frame);
    add_labels(world);
    add_events(world);
    ++ticks_;
    if (is_full(frame.map->cells.size())) {
      write_block();
    }
  }

  void finish() {
    if (ticks_ > 0) {
      write_block();
    }
    file_.seal();
  }

 private:
  void add_scenery(const Frame& frame) {
    const Map& map = *frame.map;
    if (ticks_ == 0) {
      scenery_(map);
    }
    scenery_(frame.changed_cells);
    for (const Cell cell : frame.changed_cells) {
      scenery_(map.cells[(static_cast<std::size_t>(cell.z) * map.height + cell.y) * map.width + cell.x]);
    }
    Packer fixtures;
    fixtures.all(frame.doors, frame.exits);
    if (!frame.links.empty()) {
      fixtures(frame.links);
    }
    const bool have_changed = ticks_ == 0 || fixtures.bytes() != last_fixtures_;
    scenery_(have_changed);
    if (have_changed) {
      last_fixtures_ = fixtures.bytes();
      scenery_(last_fixtures_);
    }
    const bool has_new_rooms =
        std::exchange(rooms_stamp_, frame.rooms_stamp) != frame.rooms_stamp || ticks_ == 0;
    scenery_(has_new_rooms);
    if (has_new_rooms) {
      scenery_.all(frame.rooms_stamp, frame.rooms);
    }
  }

  void add_labels(const World& world) {
    for (const std::uint32_t id : npcs_.newcomers()) {
      const NpcLabel label = label_of(world, static_cast<NpcId>(id));
      scenery_(label);
    }
  }

  void add_events(const World& world) {
    std::int64_t recorded = 0;
    for (std::size_t kind = 0; kind < kEventFields.size(); ++kind) {
      recorded += kEventFields.at(kind).is_inner ? 0 : world.event_counts()[kind];
    }
    events_.number(recorded);
    for (const Event& event : world.events()) {
      if (is_recorded(event)) {
        events_(event);
      }
    }
  }

  [[nodiscard]] std::vector<std::string_view> streams() const {
    std::vector<std::string_view> all{digests_, shapes_.bytes(), scenery_.bytes(), events_.bytes()};
    all.insert(all.end(), planes_.begin(), planes_.end());
    return all;
  }

  /// A block is held in memory, so it must be small; but its key frame must not outweigh its other ticks.
  [[nodiscard]] bool is_full(std::size_t map_bytes) const {
    constexpr std::size_t kUsualBytes = std::size_t{8} << 20U;
    constexpr std::size_t kMostBytes = std::size_t{64} << 20U;
    constexpr Tick kLeastTicks = 32;
    std::size_t bytes = 0;
    std::ranges::for_each(streams(), [&](std::string_view stream) { bytes += stream.size(); });
    return ticks_ == kMostTicksInBlock || bytes >= kMostBytes + 2 * map_bytes ||
           (ticks_ >= kLeastTicks && bytes >= kUsualBytes + 2 * map_bytes);
  }

  void write_block() {
    Packer body;
    for (const std::string_view stream : streams()) {
      body.code(stream.empty() ? stream : compress(stream));
    }
    std::string head;
    append_word(head, body.bytes().size());
    append_word(head, ticks_);
    append_word(head, last_digest_);
    file_.write(head);
    file_.write(body.bytes());

    ticks_ = 0;
    digests_.clear();
    std::ranges::for_each(std::array{&shapes_, &scenery_, &events_}, &Packer::clear);
    std::ranges::for_each(planes_, [](std::string& plane) { plane.clear(); });
    npcs_.forget();
    bugs_.forget();
  }

  std::string_view compress(std::string_view raw) {
    compressed_.resize(std::max(compressed_.size(), ZSTD_compressBound(raw.size())));
    const std::size_t size =
        ZSTD_compressCCtx(zstd_.get(), compressed_.data(), compressed_.size(), raw.data(), raw.size(), 1);
    if (ZSTD_isError(size) != 0) {
      throw std::runtime_error(ZSTD_getErrorName(size));
    }
    return {compressed_.data(), size};
  }

  SealedWriter file_;
  Tick next_tick_;
  TableCoder npcs_;
  TableCoder bugs_;
  Tick ticks_ = 0;  ///< In the open block.
  std::uint64_t last_digest_ = 0;
  std::string digests_;
  Packer shapes_;
  Packer scenery_;
  Packer events_;
  std::vector<std::string> planes_;
  std::string last_fixtures_;
  std::uint64_t rooms_stamp_ = 0;
  std::string compressed_;
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> zstd_{ZSTD_createCCtx(), ZSTD_freeCCtx};
};

TraceWriter::TraceWriter(std::ostream& out, std::string_view name, const World& world)
    : encoder_(std::make_unique<Encoder>(out, TraceHeader{.name = std::string(name),
                                                          .tick_rate = world.tick_rate(),
                                                          .first_tick = world.tick(),
                                                          .npcs = schema_of(world.npc_table()),
                                                          .bugs = schema_of(world.bug_table())})) {
  add(world);
}

TraceWriter::~TraceWriter() = default;
void TraceWriter::add(const World& world) { encoder_->add(world); }
void TraceWriter::finish() { encoder_->finish(); }

}  // namespace navsim
