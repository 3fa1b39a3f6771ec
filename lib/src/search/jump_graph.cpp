#include "search/jump_graph.hpp"

#include <algorithm>

namespace navsim {
namespace {

/// Past this, a graph is thrown away before the next search.
constexpr std::size_t kGraphBytes = std::size_t{128} << 20U;
/// To test a fan against more edits than this takes longer than to find it again.
constexpr std::size_t kEditsTested = 256;
constexpr std::size_t kEditsRemembered = 1U << 16U;

}  // namespace

/// Runs outward from one cell, and lists the nodes at which the runs stop.
class JumpGraph::Sweep {
 public:
  Sweep(JumpGraph& graph, Cell origin, std::vector<Jump>& found)
      : graph_(graph),
        lattice_(*graph.lattice_),
        table_(*graph.table_),
        found_(found),
        origin_(origin),
        reach_{origin.x, origin.y, -origin.x, -origin.y} {}

  void run(MoveSet moves) {
    for_each_bit(moves % (1U << kStraightMoves), [&](Move move) { straight(origin_, move, 0); });
    for_each_bit(moves % (1U << kLevelMoves) >> kStraightMoves, [&](Move move) { diagonal(move); });
  }

  void bound(Fan& fan) const {
    fan.x1 = static_cast<std::uint16_t>(reach_[0]);
    fan.y1 = static_cast<std::uint16_t>(reach_[1]);
    fan.x0 = static_cast<std::uint16_t>(-reach_[2]);
    fan.y0 = static_cast<std::uint16_t>(-reach_[3]);
  }

 private:
  void stretch(Cell cell, Move move, std::int32_t beyond) {
    reach_[move] = std::max(reach_[move], cell.x * kSteps[move].x + cell.y * kSteps[move].y + beyond);
  }

  void add(Cell cell, Move arrival, Cost cost) {
    found_.push_back({graph_.node_at(cell) * kStraightMoves + arrival, static_cast<std::int32_t>(cost),
                      static_cast<std::uint16_t>(cell.x), static_cast<std::uint16_t>(cell.y)});
  }

  void straight(Cell from, Move move, Cost cost) {
    const StopLine& line = table_.line(move);
    const std::int32_t steps = line.run(line.index(from.x, lattice_.row(from)));
    const bool open = table_.core().test(lattice_.site(from) + steps * lattice_.offset(move));
    stretch(from, move, open ? steps : steps - 1);
    if (open) {
      add(after_move(from, move, steps), move, cost + steps * kStraightCost);
    }
  }

  /// The diagonal that lies clockwise of the straight move `left`.
  void diagonal(Move left) {
    const Move right = turned(left, 1);
    const Move move = kStraightMoves + left;
    const BitString& core = table_.core();
    Cell cell = origin_;
    Cost cost = 0;
    for (Site site = lattice_.site(cell); core.test(site + lattice_.offset(move)) &&
                                          core.test(site + lattice_.offset(left)) &&
                                          core.test(site + lattice_.offset(right));) {
      site += lattice_.offset(move);
      cell = after_move(cell, move);
      cost += kDiagonalCost;
      if (table_.is_junction(site)) {
        stretch(cell, left, 0);
        stretch(cell, right, 0);
        add(cell, left, cost);
        return;
      }
      straight(cell, left, cost);
      straight(cell, right, cost);
    }
  }

  JumpGraph& graph_;
  const Lattice& lattice_;
  const JumpTable& table_;
  std::vector<Jump>& found_;
  Cell origin_;
  std::array<std::int32_t, kStraightMoves> reach_;  ///< The furthest coordinate along each straight move.
};

void JumpGraph::attach(const Clearance& clearance, const JumpTable& table) {
  lattice_ = &clearance.lattice();
  table_ = &table;
  const std::vector<JumpTable::Edit>& edits = table.edits();
  if (last_edit_ != edits.back()) {
    const auto known = std::ranges::find(edits, last_edit_);
    if (known == edits.end()) {
      clear();
    } else {
      std::transform(known + 1, edits.end(), std::back_inserter(edits_),
                     [](const auto& edit) { return *edit; });
    }
    last_edit_ = edits.back();
  }
  if (is_full() || dead_jumps_ > 4096 + jumps_.size() / 4 * 3 || edits_.size() > kEditsRemembered) {
    clear();
  }
  edits_seen_ = static_cast<std::uint32_t>(edits_.size()) + 1;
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
  return node != 0 && nodes_[node].junction == table_->is_junction(site) ? node : add_node(cell, site);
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
  node_of_[site] = node;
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
           // No branch for each side: the signs tell whether any of them parts the two rectangles.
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
    Sweep sweep(*this, cell, jumps_);
    sweep.run(nodes_[node].junction ? 1U << slot : moves_after(lattice_->site(cell), slot));
    sweep.bound(fan);
    fan.end = static_cast<std::uint32_t>(jumps_.size());
  }
  fan.edits_seen = edits_seen_;
  fans_[index] = fan;
}

std::span<const JumpGraph::Jump> JumpGraph::jumps_from(Cell cell, MoveSet moves) {
  start_jumps_.clear();
  Sweep(*this, cell, start_jumps_).run(moves);
  return start_jumps_;
}

}  // namespace navsim
