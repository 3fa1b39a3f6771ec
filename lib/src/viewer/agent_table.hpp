// The state of all NPCs, or all bugs, over the frames of one chunk. It is packed without loss for web/table.js.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <navsim/views.hpp>

namespace navsim::toolkit {

/// Writes zigzag varints. A run of zeros is written as one zero and the number of further zeros.
class NumberPacker {
 public:
  void add(std::int32_t value);
  [[nodiscard]] std::string finish();

 private:
  void put(std::uint32_t value);
  void end_zeros();

  std::string bytes_;
  std::uint32_t zeros_ = 0;
};

/// The values of one frame: a vector for each column, the ids first.
using FrameColumns = std::vector<std::vector<std::int32_t>>;

class AgentTable {
 public:
  /// Describes the columns as JSON: the table's own, then the extras, then `present`.
  [[nodiscard]] static std::string describe(const Table& table, std::span<const std::string_view> extras);

  /// Adds a frame. `columns` has the table's columns, and then the extras.
  void add(const Table& table, Tick tick, FrameColumns columns);
  [[nodiscard]] std::size_t rows() const { return rows_; }
  /// Writes the number of agents, and then, for each column and each agent, the deltas from frame to frame.
  /// It leaves the table empty.
  void pack(NumberPacker& out);

 private:
  std::vector<Tick> ticks_;
  std::vector<FrameColumns> frames_;
  std::vector<int> predictors_;
  std::size_t rows_ = 0;
};

}  // namespace navsim::toolkit
