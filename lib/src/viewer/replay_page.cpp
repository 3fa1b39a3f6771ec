#include <algorithm>
#include <cmath>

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
  explicit RunEncoder(const ReplayRequest& request) : range_(request.range) {
    if (request.comparison) {
      const Difference& first = request.comparison->first;
      first_difference_ = first.tick;
      if (first.part == "npc" || first.part == "bug") {
        (first.part == "npc" ? sample_.npc : sample_.bug) = static_cast<std::uint32_t>(std::stoul(first.id));
      }
    }
    stride_ = static_cast<Tick>(std::ceil(length() / kMostFrames));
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
      writer.note(frame);
      if (!chunks.empty() && frame.tick % stride_ != 0 && frame.tick != last && !is_at_difference(frame.tick)) {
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

  [[nodiscard]] Thinning thinning() const { return {stride_, sample_.agent_stride}; }

 private:
  struct Cost {
    double agent_ticks = 0;          ///< In the whole run.
    std::uint32_t agent_stride = 1;  ///< What its most crowded tick needs.
    double agent_frames = 0;         ///< Those that have been encoded.
    double bytes = 0;
  };

  [[nodiscard]] double length() const { return static_cast<double>(range_.last - range_.first + 1); }
  [[nodiscard]] bool is_at_difference(Tick tick) const {
    return tick == first_difference_ || tick + 1 == first_difference_;
  }

  [[nodiscard]] bool fits(const Cost& cost) const {
    constexpr double kMostBytesOfAnAgent =
        100;  // Any more is scenery and events, which a stride does not thin.
    const bool is_small = cost.agent_frames <= kMostAgentFrames &&
                          std::min(cost.bytes, kMostBytesOfAnAgent * cost.agent_frames) <= kMostRunBytes;
    return cost.agent_stride <= sample_.agent_stride && (is_small || stride_ > range_.last - range_.first);
  }

  TickRange range_;
  Tick first_difference_ = -1;
  Sample sample_;
  Tick stride_ = 1;
};

}  // namespace

Thinning write_replay_page(const std::filesystem::path& file, ReplaySource& source,
                           const ReplayRequest& request) {
  Page page{.title = source.name(), .tick_rate = source.tick_rate(), .comparison = request.comparison};
  RunEncoder encoder(request);
  while (page.runs.size() < (request.against == nullptr ? 1U : 2U)) {
    ReplaySource& next = page.runs.empty() ? source : *request.against;
    if (auto chunks = encoder.encode(next)) {
      page.runs.push_back({next.file().string(), std::move(*chunks)});
    } else {
      page.runs.clear();
    }
  }
  page.note = request.note;
  page.stride = encoder.thinning().stride;
  page.failed = request.failed.empty() ? source.failed() : request.failed;
  write_file(file, page_html(page));
  return encoder.thinning();
}

}  // namespace navsim::toolkit
