#include "viewer/replay_page.hpp"

#include <algorithm>
#include <cmath>

#include "viewer/page.hpp"
#include "viewer/reel.hpp"

namespace navsim::cli {
namespace {

// What one run may take. The map is not counted, as no thinning would make it smaller.
constexpr double kMostAgentFrames = 4.2e6;
/// Frames that are ticks apart differ more, and take twice the bytes.
constexpr double kMostThinnedAgentFrames = 2e6;
constexpr double kMostFrames = 250'000;
constexpr double kMostReelBytes = 29e6;
constexpr double kMostEventBytes = 24e6;  ///< Before compression.

/// Films runs, and starts again with less if one turns out too large.
class Filming {
 public:
  explicit Filming(const ReplayRequest& request) : range_(request.range) {
    if (request.comparison) {
      const Difference& first = request.comparison->first;
      parting_ = first.tick;
      if (first.part == "npc" || first.part == "bug") {
        (first.part == "npc" ? sample_.npc : sample_.bug) = static_cast<std::uint32_t>(std::stoul(first.id));
      }
    }
    stride_ = static_cast<Tick>(std::ceil(length() / kMostFrames));
  }

  /// Nothing if the thinning has changed, and every run must be filmed again.
  std::optional<std::vector<std::string>> film(Footage& footage) {
    const Tick last = std::min(range_.last, footage.ticks().last);
    ReelWriter reel(sample_);
    std::vector<std::string> parts;
    Cost cost;
    footage.play(range_, [&](const Shot& shot) {
      const Frame& frame = shot.frame;
      const auto agents = static_cast<double>(frame.npcs.rows + frame.bugs.rows);
      cost.agent_ticks += agents;
      cost.share = std::max(cost.share, Sample::share_for(frame));
      if (!fits(cost)) {
        return;  // The rest is only counted, so that the next try is right.
      }
      reel.allow_events(static_cast<std::int64_t>(kMostEventBytes / length()) + 1);
      reel.note(frame);
      if (!parts.empty() && frame.tick % stride_ != 0 && frame.tick != last && !is_at_parting(frame.tick)) {
        return;
      }
      reel.add_frame(shot);
      cost.agent_frames += agents / sample_.share;
      // The first part ends at once, so that the map is in a part of its own.
      if (parts.empty() || reel.is_full() || frame.tick == last) {
        parts.push_back(reel.take_part());
        cost.bytes += parts.size() > 1 ? static_cast<double>(parts.back().size()) : 0;
      }
    });
    if (fits(cost)) {
      return parts;
    }
    const auto needed = static_cast<Tick>(std::ceil(cost.agent_ticks / cost.share / kMostThinnedAgentFrames));
    const bool is_only_crowded =
        cost.share > sample_.share && cost.agent_ticks / cost.share <= kMostAgentFrames;
    stride_ = is_only_crowded ? stride_ : std::max(needed, cost.share > sample_.share ? stride_ : 2 * stride_);
    sample_.share = std::max(sample_.share, cost.share);
    return std::nullopt;
  }

  [[nodiscard]] Thinning thinning() const { return {stride_, sample_.share}; }

 private:
  struct Cost {
    double agent_ticks = 0;   ///< Of the whole run.
    std::uint32_t share = 1;  ///< That its largest tick needs.
    double agent_frames = 0;  ///< Of what is filmed.
    double bytes = 0;
  };

  [[nodiscard]] double length() const { return static_cast<double>(range_.last - range_.first + 1); }
  [[nodiscard]] bool is_at_parting(Tick tick) const { return tick == parting_ || tick + 1 == parting_; }

  [[nodiscard]] bool fits(const Cost& cost) const {
    constexpr double kMostBytesOfAnAgent = 100;  // The rest is scenery and events, which no stride thins.
    const bool is_small = cost.agent_frames <= kMostAgentFrames &&
                          std::min(cost.bytes, kMostBytesOfAnAgent * cost.agent_frames) <= kMostReelBytes;
    return cost.share <= sample_.share && (is_small || stride_ > range_.last - range_.first);
  }

  TickRange range_;
  Tick parting_ = -1;
  Sample sample_;
  Tick stride_ = 1;
};

}  // namespace

Thinning write_replay_page(const std::filesystem::path& file, Footage& footage, const ReplayRequest& request) {
  Page page{.title = footage.name(), .tick_rate = footage.tick_rate(), .comparison = request.comparison};
  Filming filming(request);
  while (page.runs.size() < (request.against == nullptr ? 1U : 2U)) {
    Footage& next = page.runs.empty() ? footage : *request.against;
    if (auto parts = filming.film(next)) {
      page.runs.push_back({next.file().string(), std::move(*parts)});
    } else {
      page.runs.clear();
    }
  }
  page.note = request.note;
  page.stride = filming.thinning().stride;
  page.failed = request.failed.empty() ? footage.failed() : request.failed;
  write_file(file, page_html(page));
  return filming.thinning();
}

}  // namespace navsim::cli
