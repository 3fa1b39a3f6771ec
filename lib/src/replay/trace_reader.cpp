#include <algorithm>
#include <unordered_map>

#include <zstd.h>

#include "formats/text.hpp"
#include "replay/trace_format.hpp"

namespace navsim {
namespace {

constexpr std::size_t kBlockHeadBytes = kBlockWords * kWordBytes;

/// The buffer grows only as bytes are decompressed, since a damaged file may claim any size.
std::string decompress(ZSTD_DCtx* zstd, std::string_view frame, std::size_t& budget) {
  std::string raw;
  ZSTD_inBuffer in{.src = frame.data(), .size = frame.size(), .pos = 0};
  for (std::size_t wanted = frame.size(); wanted != 0;) {
    const std::size_t done = raw.size();
    raw.resize(done + std::min(ZSTD_DStreamOutSize(), 2 * (done + frame.size())));
    ZSTD_outBuffer out{.dst = raw.data(), .size = raw.size(), .pos = done};
    wanted = ZSTD_decompressStream(zstd, &out, &in);
    require(ZSTD_isError(wanted) == 0 && out.pos > done && out.pos <= budget);
    raw.resize(out.pos);
  }
  budget -= raw.size();
  return raw;
}

void check_map(const Map& map) {
  const auto [least, most] = std::minmax({map.width, map.height, map.levels});
  require(least >= 1 && most <= kMaxMapSide &&
          std::ssize(map.cells) == std::int64_t{map.width} * map.height * map.levels);
}

}  // namespace

bool is_trace(const std::filesystem::path& file) {
  return head_of(file).starts_with(kTraceFormat.magic) || file.extension() == ".navtrace";
}

class TraceReader::Decoder {
 public:
  Decoder(std::istream* in, std::filesystem::path name)
      : name_(std::move(name)),
        own_stream_(in == nullptr ? open_to_read(name_) : std::ifstream()),
        file_(in == nullptr ? own_stream_ : *in, name_, kTraceFormat) {
    guarded([&] { read_header(); });
    seek(info_.first_tick);
  }

  [[nodiscard]] const TraceInfo& info() const { return info_; }
  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] NpcLabel label(NpcId id) const { return labels_.contains(id) ? labels_.at(id) : NpcLabel{}; }

  void seek(Tick tick) {
    tick = std::clamp(tick, info_.first_tick, info_.last_tick);
    guarded([&] {
      if (tick < next_tick_ - 1) {
        block_ = block_at(first_offset_, info_.first_tick);
        next_tick_ = -1;
      }
      while (tick >= block_.first_tick + block_.ticks) {
        block_ = block_at(block_.end, block_.first_tick + block_.ticks);
      }
      if (next_tick_ <= block_.first_tick) {
        open_block();
      }
      for (; next_tick_ <= tick; ++next_tick_) {
        read_frame();
      }
    });
  }

 private:
  struct Block {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    Tick first_tick = 0;
    Tick ticks = 0;
    std::uint64_t last_digest = 0;
  };

  void guarded(const auto& action) const {
    try {
      action();
    } catch (const Damaged&) {
      fail_in(name_, "the trace is damaged");
    }
  }

  [[nodiscard]] Block block_at(std::uint64_t offset, Tick first_tick) const {
    const std::string head = file_.read(offset, kBlockHeadBytes);
    const std::uint64_t begin = offset + kBlockHeadBytes;
    const auto ticks = static_cast<Tick>(word_at(head, kBlockTicks));
    require(ticks >= 1 && ticks <= kMostTicksInBlock && word_at(head, kBlockBytes) <= file_.size() - begin);
    return {.begin = begin,
            .end = begin + word_at(head, kBlockBytes),
            .first_tick = first_tick,
            .ticks = ticks,
            .last_digest = word_at(head, kBlockLastDigest)};
  }

  void read_header() {
    const std::string bytes = file_.read(kWordBytes, word_at(file_.read(0, kWordBytes), 0));
    TraceHeader header;
    Unpacker(bytes).all(header);
    require(header.first_tick >= 0 && header.first_tick <= kMaxTicks && header.tick_rate > 0);
    npcs_ = std::make_unique<TableCoder>(header.npcs);
    bugs_ = std::make_unique<TableCoder>(header.bugs);
    first_offset_ = kWordBytes + bytes.size();
    block_ = block_at(first_offset_, header.first_tick);
    Block last = block_;
    while (last.end < file_.size()) {
      last = block_at(last.end, last.first_tick + last.ticks);
    }
    info_ = {.name = header.name,
             .engine_revision = header.engine_revision,
             .tick_rate = header.tick_rate,
             .first_tick = header.first_tick,
             .last_tick = last.first_tick + last.ticks - 1,
             .last_digest = last.last_digest};
  }

  void open_block() {
    std::size_t budget = std::size_t{1} << 30U;  // Well over what the writer puts in a block.
    const std::string body = file_.read(block_.begin, block_.end - block_.begin);
    Unpacker frames(body);
    raw_.resize(kFirstPlaneStream + npcs_->streams() + bugs_->streams());
    streams_.clear();
    for (std::string& raw : raw_) {
      raw = decompress(zstd_.get(), frames.take(frames.count()), budget);
      streams_.emplace_back(raw);
    }
    npcs_->forget();
    bugs_->forget();
    labels_.clear();
    next_tick_ = block_.first_tick;
  }

  void read_frame() {
    const std::span<Unpacker> planes = std::span(streams_).subspan(kFirstPlaneStream);
    frame_.tick = next_tick_;
    frame_.digest = word_at(streams_[kDigestStream].take(kWordBytes), 0);
    frame_.npcs = npcs_->decode(streams_[kShapeStream], planes.first(npcs_->streams()));
    frame_.bugs = bugs_->decode(streams_[kShapeStream], planes.last(bugs_->streams()));
    read_scenery(streams_[kSceneryStream]);
    streams_[kEventStream].all(events_);
    frame_.events = events_;
    frame_.map = &map_;
    frame_.changed_cells = changed_cells_;
    frame_.doors = doors_;
    frame_.exits = exits_;
    frame_.rooms = rooms_;
    frame_.links = links_;
  }

  void read_scenery(Unpacker& scenery) {
    if (next_tick_ == block_.first_tick) {
      scenery(map_);
      check_map(map_);
    }
    scenery(changed_cells_);
    for (const auto [x, y, z] : changed_cells_) {
      require(std::min({x, y, z}) >= 0 && x < map_.width && y < map_.height && z < map_.levels);
      scenery(map_.cells[(static_cast<std::size_t>(z) * map_.height + y) * map_.width + x]);
    }
    if (scenery.number() != 0) {
      Unpacker fixtures(scenery.take(scenery.count()));
      fixtures.all(doors_, exits_);
      links_.clear();
      if (!fixtures.rest().empty()) {
        fixtures(links_);
      }
    }
    if (scenery.number() != 0) {
      scenery.all(frame_.rooms_stamp, rooms_);
    }
    for (const std::uint32_t id : npcs_->newcomers()) {
      scenery(labels_[static_cast<NpcId>(id)]);
    }
  }

  std::filesystem::path name_;
  std::ifstream own_stream_;
  SealedReader file_;
  TraceInfo info_;
  std::uint64_t first_offset_ = 0;
  std::unique_ptr<TableCoder> npcs_;
  std::unique_ptr<TableCoder> bugs_;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> zstd_{ZSTD_createDCtx(), ZSTD_freeDCtx};

  Block block_;
  std::vector<std::string> raw_;
  std::vector<Unpacker> streams_;
  Tick next_tick_ = -1;

  Frame frame_;
  Map map_;
  std::vector<Cell> changed_cells_;
  std::vector<Door> doors_;
  std::vector<Cell> exits_;
  std::vector<Room> rooms_;
  std::vector<NamedLink> links_;
  std::vector<Event> events_;
  std::unordered_map<NpcId, NpcLabel> labels_;
};

TraceReader::TraceReader(const std::filesystem::path& file)
    : decoder_(std::make_unique<Decoder>(nullptr, file)) {}
TraceReader::TraceReader(std::istream& in, const std::filesystem::path& name)
    : decoder_(std::make_unique<Decoder>(&in, name)) {}
TraceReader::~TraceReader() = default;

const TraceInfo& TraceReader::info() const { return decoder_->info(); }
const Frame& TraceReader::frame() const { return decoder_->frame(); }
NpcLabel TraceReader::label(NpcId id) const { return decoder_->label(id); }
void TraceReader::seek(Tick tick) { decoder_->seek(tick); }

bool TraceReader::next() {
  const bool has_more = frame().tick < info().last_tick;
  seek(frame().tick + 1);
  return has_more;
}

}  // namespace navsim
