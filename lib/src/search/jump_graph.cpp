#include "search/jump_graph.hpp"

#include <algorithm>

namespace navsim {
namespace {

/// A graph that grows past this size is cleared before the next search.
constexpr std::size_t kGraphBytes = std::size_t{128} << 20U;
/// A fan that has missed more edits than this is found again, which is quicker than testing it against each.
constexpr std::size_t kEditsTested = 256;
constexpr std::size_t kEditsRemembered = 1U << 16U;
/// Set in a junction's entry of `node_of_`, so that node_at() need not load the node.
constexpr std::uint32_t kJunctionBit = 1U << 31U;

/// Stands in for QueryStops where a sweep must depend on the map alone.
struct NoStops {
  static bool includes(Site /*site*/) { return false; }
  static std::int32_t shorten(Move /*move*/, std::int32_t /*from*/, std::int32_t steps) { return steps; }
};
constexpr NoStops kNoStops;

}  // namespace

/// Scans outward from one cell, and lists the nodes at which the runs stop. The directions are template
/// arguments, so that the compiler turns their steps into constants.
template <class Stops>
class JumpGraph::Sweep {
 public:
  Sweep(JumpGraph& graph, const Stops& stops, Cell origin, std::vector<Jump>& found)
      : graph_(graph),
        table_(*graph.table_),
        stops_(stops),
        found_(found),
        origin_(origin),
        stride_(graph.lattice_->stride()),
        row_(graph.lattice_->row(origin)) {}

  [[gnu::always_inline]] void run(MoveSet moves) {
    run_quarter<0>(moves);
    run_quarter<1>(moves);
    run_quarter<2>(moves);
    run_quarter<3>(moves);
  }

  void bound(Fan& fan) const {
    fan.x1 = static_cast<std::uint16_t>(origin_.x + reach_[0]);
    fan.y1 = static_cast<std::uint16_t>(origin_.y + reach_[1]);
    fan.x0 = static_cast<std::uint16_t>(origin_.x - reach_[2]);
    fan.y0 = static_cast<std::uint16_t>(origin_.y - reach_[3]);
  }

 private:
  template <Move kMove>
  [[nodiscard]] Site offset() const {
    return kSteps[kMove].y * stride_ + kSteps[kMove].x;
  }

  /// Scans along a straight move, and along the diagonal clockwise of it.
  template <Move kMove>
  [[gnu::always_inline]] void run_quarter(MoveSet moves) {
    const Site site = row_ * stride_ + origin_.x;
    if ((moves >> kMove & 1U) != 0) {
      straight<kMove, kMove>(site, table_.line(kMove).index(origin_.x, row_), 0);
    }
    if ((moves >> (kStraightMoves + kMove) & 1U) != 0) {
      diagonal<kMove, turned(kMove, 1)>(site);
    }
  }

  void add(Cell cell, Move arrival, Cost cost) {
    const std::uint32_t target = graph_.node_at(cell) * kStraightMoves + arrival;
    Jump& jump = found_.emplace_back();
    jump.target = target;
    jump.cost = static_cast<std::int32_t>(cost);
    jump.x = static_cast<std::uint16_t>(cell.x);
    jump.y = static_cast<std::uint16_t>(cell.y);
  }

  /// Scans straight along kMove from `site`, which lies `slant` steps of kLead from the origin. `index` is that
  /// site's index in kMove's StopLine.
  template <Move kLead, Move kMove>
  [[gnu::always_inline]] void straight(Site site, std::int32_t index, std::int32_t slant) {
    const std::int32_t steps = stops_.shorten(kMove, index, table_.line(kMove).run(index));
    reach_[kMove] = std::max(reach_[kMove], slant + steps - 1);
    if (table_.core().test(site + steps * offset<kMove>())) {
      reach_[kMove] = std::max(reach_[kMove], slant + steps);
      add(after_move(after_move(origin_, kLead, slant), kMove, steps), kMove,
          slant * kDiagonalCost + steps * kStraightCost);
    }
  }

  /// Steps along a diagonal, and scans along both of its straight components from each cell.
  template <Move kLeft, Move kRight>
  [[gnu::always_inline]] void diagonal(Site site) {
    constexpr Move kLead = kStraightMoves + kLeft;
    const BitString& core = table_.core();
    const StopLine& left = table_.line(kLeft);
    const StopLine& right = table_.line(kRight);
    std::int32_t left_index = left.index(origin_.x, row_);
    std::int32_t right_index = right.index(origin_.x, row_);
    const std::int32_t left_step = left.index(kSteps[kLead].x, kSteps[kLead].y) - left.index(0, 0);
    const std::int32_t right_step = right.index(kSteps[kLead].x, kSteps[kLead].y) - right.index(0, 0);
    for (std::int32_t slant = 1; core.test(site + offset<kLead>()) && core.test(site + offset<kLeft>()) &&
                                 core.test(site + offset<kRight>());
         ++slant) {
      site += offset<kLead>();
      if (table_.is_junction(site) || stops_.includes(site)) [[unlikely]] {
        reach_[kLeft] = std::max(reach_[kLeft], slant);
        reach_[kRight] = std::max(reach_[kRight], slant);
        add(after_move(origin_, kLead, slant), kLeft, slant * kDiagonalCost);
        return;
      }
      straight<kLead, kLeft>(site, left_index += left_step, slant);
      straight<kLead, kRight>(site, right_index += right_step, slant);
    }
  }

  JumpGraph& graph_;
  const JumpTable& table_;
  const Stops& stops_;
  std::vector<Jump>& found_;
  Cell origin_;
  std::int32_t stride_;
  std::int32_t row_;
  std::array<std::int32_t, kStraightMoves> reach_{};  ///< How far it got along each straight move.
};

void JumpGraph::attach(const Clearance& clearance, const JumpTable& table) {
  lattice_ = &clearance.lattice();
  table_ = &table;
  if (history_.empty() || history_.back() != table.edits().back()) {
    catch_up(table.edits());
  }
  if (is_full() || dead_jumps_ > 4096 + jumps_.size() / 4 * 3 || edits_.size() > kEditsRemembered) {
    clear();
  }
  edits_seen_ = static_cast<std::uint32_t>(edits_.size()) + 1;
}

void JumpGraph::catch_up(const std::vector<JumpTable::Edit>& history) {
  const auto shared = std::find_first_of(history.rbegin(), history.rend(), history_.rbegin(), history_.rend());
  if (shared == history.rend()) {
    clear();
  } else {
    // An edit that a rollback has undone changes the map as much as a new edit does, so both are noted.
    const auto note = [&](const JumpTable::Edit& edit) { edits_.push_back(*edit); };
    std::for_each(std::ranges::find(history_, *shared) + 1, history_.end(), note);
    std::for_each(shared.base(), history.end(), note);
  }
  history_ = history;
}

bool JumpGraph::is_full() const {
  return nodes_.size() * sizeof(Node) + fans_.size() * sizeof(Fan) + jumps_.size() * sizeof(Jump) > kGraphBytes;
}

void JumpGraph::clear() {
  for (const Site site : sites_) {
    node_of_[site] = 0;
  }
  node_of_.reserve(lattice_->size());
  sites_.clear();
  nodes_.assign(1, {});
  fans_.assign(kStraightMoves, {});
  jumps_.clear();
  dead_jumps_ = 0;
  edits_.clear();
}

void JumpGraph::complete() {
  lattice_->for_each_word([&](Site first) {
    for (Move move = 0; move < kStraightMoves && !is_full(); ++move) {
      for_each_bit(table_->stops_at(*lattice_, first, move) & table_->core().word(first), [&](int bit) {
        const NodeId node = node_at(lattice_->cell(first + bit));
        static_cast<void>(fan(node, move));
      });
    }
  });
}

JumpGraph::NodeId JumpGraph::node_at(Cell cell) {
  const Site site = lattice_->site(cell);
  const NodeId node = node_of_[site];
  // A site that an edit made a junction, or no longer one, gets a new node.
  return node != 0 && (node & kJunctionBit) == (table_->is_junction(site) ? kJunctionBit : 0)
             ? node & ~kJunctionBit
             : add_node(cell, site);
}

JumpGraph::NodeId JumpGraph::add_node(Cell cell, Site site) {
  const auto node = static_cast<NodeId>(nodes_.size());
  const bool junction = table_->is_junction(site);
  nodes_.insert(nodes_.end(), junction ? 2 : 1,
                {.x = static_cast<std::uint16_t>(cell.x),
                 .y = static_cast<std::uint16_t>(cell.y),
                 .z = static_cast<std::uint16_t>(cell.z),
                 .junction = junction});
  fans_.resize(nodes_.size() * kStraightMoves);
  sites_.push_back(site);
  node_of_[site] = junction ? node | kJunctionBit : node;
  return node;
}

MoveSet JumpGraph::moves_after(Site site, Move arrival) const {
  MoveSet moves = 1U << arrival;
  for (const int quarters : {1, 3}) {
    const Move side = turned(arrival, quarters);
    const Site beside = site + lattice_->offset(side);
    if (table_->core().test(beside) && !table_->core().test(beside - lattice_->offset(arrival))) {
      moves |= 1U << side | 1U << (kStraightMoves + (quarters == 1 ? arrival : side));
    }
  }
  return moves;
}

bool JumpGraph::is_untouched(const Fan& fan, std::int32_t level) const {
  return fan.edits_seen != 0 && edits_seen_ - fan.edits_seen <= kEditsTested &&
         std::none_of(edits_.begin() + fan.edits_seen - 1, edits_.end(), [&](const Area& edit) {
           // The rectangles overlap if none of these differences is negative. One OR tests all four signs
           // without a branch.
           return ((edit.x1 - fan.x0) | (fan.x1 - edit.x0) | (edit.y1 - fan.y0) | (fan.y1 - edit.y0)) >= 0 &&
                  edit.z == level;
         });
}

void JumpGraph::renew(NodeId node, Move slot) {
  const std::size_t index = std::size_t{node} * kStraightMoves + slot;
  const Cell cell = nodes_[node].cell();
  Fan fan = fans_[index];
  if (!is_untouched(fan, cell.z)) {
    dead_jumps_ += fan.end - fan.begin;
    fan.begin = static_cast<std::uint32_t>(jumps_.size());
    Sweep<NoStops> sweep(*this, kNoStops, cell, jumps_);
    sweep.run(nodes_[node].junction ? 1U << slot : moves_after(lattice_->site(cell), slot));
    sweep.bound(fan);
    nodes_[index / kStraightMoves].first_jumps[index % kStraightMoves] = fan.begin;
    fan.end = static_cast<std::uint32_t>(jumps_.size());
  }
  fan.edits_seen = edits_seen_;
  fans_[index] = fan;
}

std::span<const JumpGraph::Jump> JumpGraph::jumps_from(Cell cell, MoveSet moves) {
  uncached_jumps_.clear();
  Sweep<NoStops>(*this, kNoStops, cell, uncached_jumps_).run(moves);
  return uncached_jumps_;
}

std::span<const JumpGraph::Jump> JumpGraph::jumps_from(Cell cell, MoveSet moves, const QueryStops& stops) {
  uncached_jumps_.clear();
  Sweep<QueryStops>(*this, stops, cell, uncached_jumps_).run(moves);
  return uncached_jumps_;
}

}  // namespace navsim
