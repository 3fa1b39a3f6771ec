#include "search/portals.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

namespace navsim {
namespace {

/// On even ground, a portal serves the cells that are at most this many steps from it.
constexpr Cost kPortalReach = 5;
/// A wall beside the border counts as this many steps, as a body has to go round it.
constexpr Cost kStepsRoundWall = 4;

/// The cost of each of three steps across the border: before it, onto it and beyond it. Zero is blocked.
using BorderCrossing = std::array<Cost, 3>;

class PortalChooser {
 public:
  PortalChooser(const Clearance& clearance, const StepCosts& costs, const Border& border)
      : length_(border.length) {
    for (std::int32_t place = 0; place < length_; ++place) {
      for (int way = 0; way < 2; ++way) {
        const Move across = turned(border.along, 1 + 2 * way);
        for (int lane = 0; lane < 3; ++lane) {
          const Cell cell = after_move(after_move(border.first, border.along, place), across, lane - 1);
          crossings_[way][place][lane] =
              clearance.plain().test(clearance.lattice().site(cell)) ? costs.step(across, cell) : 0;
        }
      }
    }
  }

  /// A bit for each place along the border. The best crossings are chosen first, so a road gets a portal.
  [[nodiscard]] std::uint64_t choose() const {
    std::vector<std::tuple<std::int64_t, Cost, int, std::int32_t>> ranked;
    std::uint64_t chosen = 0;
    for (std::int32_t place = 0; place < length_; ++place) {
      const BorderCrossing& one = crossings_[0][place];
      const BorderCrossing& other = crossings_[1][place];
      if (one[1] == 0) {
        continue;
      }
      // Halving the border again and again spaces the portals evenly, and in line with those of other borders.
      ranked.emplace_back(std::ranges::count(one, 0), std::min(sum_of(one), sum_of(other)),
                          -std::countr_zero(static_cast<unsigned>(place)), place);
      chosen |= static_cast<std::uint64_t>(place == 0 || place == length_ - 1) << place;
    }
    std::ranges::sort(ranked);
    for (const auto& [walls, cost, evenness, place] : ranked) {
      const auto is_served = [&, at = place](const Crossings& way) {
        return reaches_portal(way, chosen, at, -1) || reaches_portal(way, chosen, at, 1);
      };
      chosen |= static_cast<std::uint64_t>(!std::ranges::all_of(crossings_, is_served)) << place;
    }
    return chosen;
  }

 private:
  using Crossings = std::array<BorderCrossing, kClusterPitch + 1>;

  [[nodiscard]] static Cost sum_of(const BorderCrossing& crossing) {
    return crossing[0] + crossing[1] + crossing[2];
  }

  /// Whether a portal lies so near on one side that going by it costs little more than crossing here.
  [[nodiscard]] bool reaches_portal(const Crossings& way, std::uint64_t chosen, std::int32_t from,
                                    std::int32_t by) const {
    const BorderCrossing& own = way[from];
    Cost left = kPortalReach * sum_of(own);
    for (std::int32_t place = from + by; place >= 0 && place < length_ && way[place][1] != 0; place += by) {
      for (int lane = 0; lane < 3; ++lane) {
        const Cost step = way[place][lane];
        left -= step != 0 && own[lane] != 0 ? std::max(step, own[lane]) : kStepsRoundWall * own[lane];
      }
      if (left < 0 || (chosen >> place & 1U) != 0) {
        return left >= 0;
      }
    }
    return false;
  }

  std::int32_t length_;
  std::array<Crossings, 2> crossings_{};  ///< For each way across, as they differ on a slope.
};

}  // namespace

void add_portals(const Clearance& clearance, const StepCosts& costs, const Border& border,
                 std::vector<Site>& portals) {
  for_each_bit(PortalChooser(clearance, costs, border).choose(), [&](int place) {
    portals.push_back(clearance.lattice().site(after_move(border.first, border.along, place)));
  });
}

}  // namespace navsim
