#include "viewer/chunk_writer.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>

#include <navsim_toolkit/text.hpp>

#include "display/shapes.hpp"
#include "viewer/page.hpp"
#include "viewer/style_json.hpp"

namespace navsim::toolkit {
namespace {

/// The columns that are added to an NPC's own. `goal.z` is -1 if it has no goal. Its path is `corner_count` of
/// the chunk's corners, from `first_corner` on.
constexpr auto kExtraColumns = spellings("goal.x", "goal.y", "goal.z", "first_corner", "corner_count", "mood");
/// Corners are kept to 1/64 of a cell.
constexpr int kCornerShift = 10;
/// Rare kinds of event may go this many bytes over the budget, so that the frequent kinds are dropped first.
constexpr std::int64_t kEventCredit = std::int64_t{4} << 20U;

template <class Kind, class... Kinds>
constexpr bool kIsAmong = (std::is_same_v<Kind, Kinds> || ...);

/// The page needs these for all agents at once: for the marks on its timeline, for speech bubbles, and to draw
/// no line across a jump.
template <class Kind>
constexpr bool kIsNotable =
    kIsAmong<Kind, Stuck, Teleported, GaveUp, CommandRejected, BotNavigateFailed, Said, LinkLeft, Displaced>;

template <class Kind>
constexpr bool kIsFrequent = kIsAmong<Kind, PathFound, BugPathNeeded, BugAdvanced>;

template <class Kind>
bool is_in_sample(const Kind& event, const Sample& sample) {
  if constexpr (requires { sample.keeps(event.npc); }) {
    return sample.keeps(event.npc);
  } else if constexpr (requires { sample.keeps(event.bug); }) {
    return sample.keeps(event.bug);
  } else {
    return true;
  }
}

template <class Id>
std::vector<std::size_t> sampled_rows(const Table& table, const Sample& sample) {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < table.rows; ++row) {
    if (sample.keeps(static_cast<Id>(table.columns.front().at(row)))) {
      rows.push_back(row);
    }
  }
  return rows;
}

FrameColumns columns_of(const Table& table, const std::vector<std::size_t>& rows) {
  FrameColumns columns;
  for (const Column& column : table.columns) {
    std::ranges::transform(rows, columns.emplace_back(rows.size()).begin(),
                           [&](std::size_t row) { return column.at(row); });
  }
  return columns;
}

std::string encode_chunk(std::initializer_list<std::string> sections) {
  std::vector<unsigned char> plain;
  for (const std::string& section : sections) {
    for (const unsigned shift : {0U, 8U, 16U, 24U}) {
      plain.push_back(static_cast<unsigned char>(section.size() >> shift));
    }
    plain.insert(plain.end(), section.begin(), section.end());
  }
  uLongf size = compressBound(plain.size());
  std::vector<unsigned char> packed(size);
  if (compress2(packed.data(), &size, plain.data(), plain.size(), Z_BEST_SPEED) != Z_OK) {
    throw std::bad_alloc();
  }
  return base64(std::span(packed).first(size));
}

}  // namespace

std::uint32_t Sample::stride_for(const Frame& frame) {
  const std::size_t agents = std::max<std::size_t>(frame.npcs.rows + frame.bugs.rows, 1);
  return static_cast<std::uint32_t>((agents - 1) / kMostAgentsShown + 1);
}

bool Sample::is_drawn(std::uint32_t id) const {
  constexpr std::uint32_t kGoldenRatio = 0x9e3779b9;
  return (std::uint64_t{id * kGoldenRatio} * agent_stride) >> 32U == 0;
}

void ChunkWriter::note(const FrameView& view) {
  const Frame& frame = view.frame;
  if (!std::exchange(has_begun_, true)) {
    start_ = fmt::format(R"("start":{{"map":{},"columns":{{"npc":{},"bug":{}}}}},)", map_json(*frame.map),
                         AgentTable::describe(frame.npcs, kExtraColumns), AgentTable::describe(frame.bugs, {}));
    cells_ = frame.map->cells;
  }
  scenery_.note(frame);
  for (const GivenCommand& command : view.commands) {
    note_command(frame.tick, command);
  }
  for (const Event& event : frame.events) {
    std::visit([&](const auto& kind) { note_event(frame.tick, kind); }, event);
  }
}

template <class Kind>
void ChunkWriter::note_event(Tick tick, Kind event) {
  if (!is_in_sample(event, sample_) || !has_room_for_event(kIsFrequent<Kind>)) {
    return;
  }
  if constexpr (std::is_same_v<Kind, PathFound>) {
    event.waypoints.clear();  // The chunk has the path already.
  }
  add_event(tick, to_json(std::move(event)), kIsNotable<Kind>);
}

void ChunkWriter::note_command(Tick tick, const GivenCommand& command) {
  const bool is_rejected = !command.rejection.empty();
  const std::string fields = fmt::format(R"("text":{}{})", json_string(command.text),
                                         is_rejected ? R"(,"rejected":)" + json_string(command.rejection) : "");
  const auto add = [&](std::string_view kind, auto id) {
    // A host may steer its bugs step by step, so their commands are as frequent as their events.
    if (sample_.keeps(id) && has_room_for_event(kind == "bug" && !is_rejected)) {
      add_event(tick,
                fmt::format(R"({{"type":"command","{}":{},{}}})", kind, static_cast<std::uint32_t>(id), fields),
                is_rejected);
    }
  };
  for (const NpcId npc : command.npcs) {
    add("npc", npc);
  }
  if (command.bug) {
    add("bug", *command.bug);
  }
}

bool ChunkWriter::has_room_for_event(bool is_frequent) {
  const bool has_room = event_budget_ > (is_frequent ? 0 : -kEventCredit);
  events_left_out_ += has_room ? 0 : 1;
  return has_room;
}

void ChunkWriter::add_event(Tick tick, std::string_view json, bool is_notable) {
  const std::string line = fmt::format("{} {}\n", tick, json);
  (is_notable ? notable_ : routine_) += line;
  event_budget_ -= std::ssize(line);
}

void ChunkWriter::add_frame(const FrameView& view) {
  const Frame& frame = view.frame;
  add_npcs(view);
  FrameColumns bugs = columns_of(frame.bugs, sampled_rows<BugId>(frame.bugs, sample_));
  std::ranges::set_difference(bugs.front(), last_bugs_, std::back_inserter(new_bugs_));
  last_bugs_ = bugs.front();
  bugs_.add(frame.bugs, frame.tick, std::move(bugs));
  ticks_.push_back(frame.tick);
}

void ChunkWriter::add_npcs(const FrameView& view) {
  const Frame& frame = view.frame;
  const std::vector<NpcState> npcs = npcs_in(frame);
  const std::vector<std::size_t> rows = sampled_rows<NpcId>(frame.npcs, sample_);
  FrameColumns columns = columns_of(frame.npcs, rows);
  columns.resize(columns.size() + kExtraColumns.size());
  // New NPCs' labels are logged at once. A `set` can change a label, so each chunk's first frame checks all.
  const std::vector<NpcId> labelled = std::exchange(labelled_, {});
  for (const std::size_t row : rows) {
    const NpcState& npc = npcs[row];
    if (ticks_.empty() || !std::ranges::binary_search(labelled, npc.id)) {
      scenery_.note_label(frame.tick, npc.id, view.label(npc.id));
    }
    if (view.plans) {
      scenery_.note_plans(frame.tick, npc.id, view.plans(npc.id));
    }
    labelled_.push_back(npc.id);
    const RemainingPath path = view.path(npc);
    const Position goal = path.goal.value_or(Position{.z = -1});
    auto column = columns.end() - kExtraColumns.size();
    for (const std::int32_t value :
         {goal.x, goal.y, goal.z, static_cast<std::int32_t>(store(npc.id, path.corners)),
          static_cast<std::int32_t>(path.corners.size()), static_cast<std::int32_t>(mood_of(npc))}) {
      (column++)->push_back(value);
    }
  }
  npcs_.add(frame.npcs, frame.tick, std::move(columns));
  moving_.push_back(
      std::ranges::count_if(npcs, [](const NpcState& npc) { return (npc.vel_x | npc.vel_y) != 0; }));
}

/// An NPC's path is mostly the tail of its path in the frame before, and then the stored corners are reused.
std::size_t ChunkWriter::store(NpcId id, const std::vector<Position>& corners) {
  if (corners.empty()) {
    return 0;
  }
  std::size_t& end = path_ends_[id];
  if (end < corners.size() ||
      !std::ranges::equal(corners, std::span(corners_).first(end).last(corners.size()))) {
    corners_.insert(corners_.end(), corners.begin(), corners.end());
    end = corners_.size();
  }
  return end - corners.size();
}

bool ChunkWriter::is_full() const {
  constexpr std::size_t kMostFrames = 256;
  constexpr std::size_t kMostRows = 48'000;
  return frames() >= kMostFrames || npcs_.rows() + bugs_.rows() >= kMostRows;
}

std::string ChunkWriter::take_chunk() {
  NumberPacker numbers;
  numbers.add(static_cast<std::int32_t>(corners_.size()));
  for (Position last; const Position corner : std::exchange(corners_, {})) {
    numbers.add((corner.x >> kCornerShift) - (last.x >> kCornerShift));
    numbers.add((corner.y >> kCornerShift) - (last.y >> kCornerShift));
    numbers.add(corner.z - last.z);
    last = corner;
  }
  path_ends_.clear();
  npcs_.pack(numbers);
  bugs_.pack(numbers);
  std::string header = fmt::format(R"({{{}"ticks":[{}],"moving":[{}],"newBugs":[{}],"changes":{},)"
                                   R"("agentStride":{},"eventsLeftOut":{}}})",
                                   std::exchange(start_, {}), fmt::join(ticks_, ","), fmt::join(moving_, ","),
                                   fmt::join(new_bugs_, ","), scenery_.take(), sample_.agent_stride,
                                   std::exchange(events_left_out_, 0));
  ticks_.clear();
  moving_.clear();
  new_bugs_.clear();
  return encode_chunk({std::move(header), std::exchange(cells_, {}), std::exchange(notable_, {}),
                       std::exchange(routine_, {}), numbers.finish()});
}

}  // namespace navsim::toolkit
