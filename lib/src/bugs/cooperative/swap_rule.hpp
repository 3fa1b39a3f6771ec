// Two bugs cannot pass each other in a corridor by pushing alone. One has to back out, with the other
// following, until they reach a junction. After the swap rule of Okumura, "Improving LaCAM for Scalable
// Eventually Optimal Multi-Agent Pathfinding" (2023), with guide paths in place of distance tables.
#pragma once

#include "bugs/cooperative/board.hpp"

namespace navsim {

/// The neighbour that this bug should lead away from `wanted`, the cell that it would like to enter, or
/// Board::kNobody.
[[nodiscard]] Row swap_partner(const Board& board, Row row, Site wanted);

}  // namespace navsim
