#include <algorithm>
#include <cmath>
#include <set>

#include <navsim_toolkit/viewer.hpp>

#include "viewer/chunk_writer.hpp"
#include "viewer/page.hpp"

namespace navsim::toolkit {
namespace {

// The limits for each run. An agent frame is one agent in one frame. The map is not counted, since thinning
// would not make it smaller.
constexpr double kMostAgentFrames = 4.2e6;
/// Frames that are several ticks apart differ more, and so take about twice the bytes.
constexpr double kMostThinnedAgentFrames = 2e6;
constexpr double kMostFrames = 250'000;
constexpr double kMostRunBytes = 29e6;
constexpr double kMostEventBytes = 24e6;  ///< Before compression.

/// Encodes runs, and thins them further whenever one turns out too large.
class RunEncoder {
 public:
  explicit RunEncoder(TickRange range)
      : range_(range), stride_(static_cast<Tick>(std::ceil(length() / kMostFrames))) {}

  /// From now on the tick is kept, however much the runs are thinned. Returns true if it was left out before.
  bool keep(Tick tick) {
    return kept_ticks_.insert(tick).second && tick % stride_ != 0 && tick > range_.first && tick < range_.last;
  }

  /// As keep(), for the ticks and the agents that the page points at.
  bool keep_marks_of(const Page& page) {
    constexpr std::size_t kMostFailures = 100;
    bool was_lacking = false;
    const auto keep_agent = [&](auto& kept, auto id) {
      was_lacking = !sample_.keeps(id) || was_lacking;
      kept.insert(id);
    };
    for (std::size_t count = 0; const ExpectationResult& failure : page.failed) {
      if (failure.tick.value_or(-1) >= range_.first && count++ < kMostFailures) {
        was_lacking = keep(failure.tick.value_or(0)) || was_lacking;
        if (failure.npc) {
          keep_agent(sample_.npcs, *failure.npc);
        } else if (failure.bug) {
          keep_agent(sample_.bugs, *failure.bug);
        }
      }
    }
    if (page.comparison) {
      const Difference& first = page.comparison->first;
      was_lacking = keep(first.tick) || was_lacking;
      was_lacking = keep(first.tick - 1) || was_lacking;
      if (first.part == "npc") {
        keep_agent(sample_.npcs, static_cast<NpcId>(std::stoul(first.id)));
      } else if (first.part == "bug") {
        keep_agent(sample_.bugs, static_cast<BugId>(std::stoul(first.id)));
      }
    }
    return was_lacking;
  }

  /// Returns the run's chunks, or nothing if it was too large. Every run must then be encoded again.
  std::optional<std::vector<std::string>> encode(ReplaySource& source) {
    const Tick last = std::min(range_.last, source.ticks().last);
    ChunkWriter writer(sample_);
    std::vector<std::string> chunks;
    Cost cost;
    source.play(range_, [&](const FrameView& view) {
      const Frame& frame = view.frame;
      const auto agents = static_cast<double>(frame.npcs.rows + frame.bugs.rows);
      cost.agent_ticks += agents;
      cost.agent_stride = std::max(cost.agent_stride, Sample::stride_for(frame));
      if (!fits(cost)) {
        return;  // The remaining ticks are only counted, to choose the thinning for the next try.
      }
      writer.allow_events(static_cast<std::int64_t>(kMostEventBytes / length()) + 1);
      writer.note(view);
      if (!chunks.empty() && frame.tick % stride_ != 0 && frame.tick != last &&
          !kept_ticks_.contains(frame.tick)) {
        return;
      }
      writer.add_frame(view);
      cost.agent_frames += agents / sample_.agent_stride;
      // The first chunk has the map and one frame, and does not count toward the limit.
      if (chunks.empty() || writer.is_full() || frame.tick == last) {
        chunks.push_back(writer.take_chunk());
        cost.bytes += chunks.size() > 1 ? static_cast<double>(chunks.back().size()) : 0;
      }
    });
    if (fits(cost)) {
      return chunks;
    }
    const auto needed =
        static_cast<Tick>(std::ceil(cost.agent_ticks / cost.agent_stride / kMostThinnedAgentFrames));
    const bool is_only_crowded =
        cost.agent_stride > sample_.agent_stride && cost.agent_ticks / cost.agent_stride <= kMostAgentFrames;
    stride_ = is_only_crowded
                  ? stride_
                  : std::max(needed, cost.agent_stride > sample_.agent_stride ? stride_ : 2 * stride_);
    sample_.agent_stride = std::max(sample_.agent_stride, cost.agent_stride);
    return std::nullopt;
  }

  [[nodiscard]] Tick stride() const { return stride_; }
  [[nodiscard]] std::uint32_t agent_stride() const { return sample_.agent_stride; }

 private:
  struct Cost {
    double agent_ticks = 0;          ///< In the whole run.
    std::uint32_t agent_stride = 1;  ///< What its most crowded tick needs.
    double agent_frames = 0;         ///< Those that have been encoded.
    double bytes = 0;
  };

  [[nodiscard]] double length() const { return static_cast<double>(range_.last - range_.first + 1); }

  [[nodiscard]] bool fits(const Cost& cost) const {
    constexpr double kMostBytesOfAnAgent =
        100;  // Any more is scenery and events, which a stride does not thin.
    const bool is_small = cost.agent_frames <= kMostAgentFrames &&
                          std::min(cost.bytes, kMostBytesOfAnAgent * cost.agent_frames) <= kMostRunBytes;
    return cost.agent_stride <= sample_.agent_stride && (is_small || stride_ > range_.last - range_.first);
  }

  TickRange range_;
  std::set<Tick> kept_ticks_;
  Sample sample_;
  Tick stride_ = 1;
};

/// Returns false, with no runs on the page, if one was too large.
bool encode_runs(Page& page, RunEncoder& encoder, std::span<ReplaySource* const> sources) {
  page.runs.clear();
  for (ReplaySource* const source : sources) {
    std::optional<std::vector<std::string>> chunks = encoder.encode(*source);
    if (!chunks) {
      page.runs.clear();
      return false;
    }
    page.runs.push_back({source->file().string(), std::move(*chunks), source->has_commands()});
  }
  return true;
}

}  // namespace

WrittenPage write_replay_page(const std::filesystem::path& file, ReplaySource& source,
                              const ReplayRequest& request) {
  Page page{.title = source.name(),
            .tick_rate = source.tick_rate(),
            .failed = request.failed,
            .comparison = request.comparison,
            .note = request.note};
  std::vector sources{&source};
  if (request.against != nullptr) {
    sources.push_back(request.against);
  }
  RunEncoder encoder(request.range);
  encoder.keep_marks_of(page);
  for (ReplaySource* const each : sources) {
    // The runs are shown side by side, so both need a frame wherever either starts or ends.
    encoder.keep(each->ticks().first);
    encoder.keep(each->ticks().last);
    if (request.compares) {
      each->record();
    }
  }
  // Failures and differences are known only once the runs have been played, which the first try does.
  bool is_done = encode_runs(page, encoder, sources);
  page.failed = request.failed.empty() ? source.failed() : request.failed;
  if (request.compares) {
    page.comparison = compare_traces(sources.back()->trace(), source.trace());
    const auto is_window = [](ReplaySource* each) {
      return each->scenario() != nullptr && each->scenario()->flight;
    };
    if (page.comparison && page.comparison->first.part == "run" && std::ranges::any_of(sources, is_window)) {
      page.comparison.reset();  // Two peers seldom save their flight recordings in the same tick.
    }
  }
  is_done = !encoder.keep_marks_of(page) && is_done;
  while (!is_done) {
    is_done = encode_runs(page, encoder, sources);
  }
  page.stride = encoder.stride();
  write_file(file, page_html(page));
  return {encoder.stride(), encoder.agent_stride(), page.comparison};
}

}  // namespace navsim::toolkit
