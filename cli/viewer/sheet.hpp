// The agents of one kind over some frames, packed for web/sheet.js. It loses no bit of their state.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <navsim/views.hpp>

namespace navsim::cli {

/// Zigzag varints. A zero is followed by how many more zeros come after it.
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
using Slice = std::vector<std::vector<std::int32_t>>;

class Sheet {
 public:
  /// The JSON that describes a table's columns, and after them these whole numbers and `present`.
  [[nodiscard]] static std::string describe(const Table& table, std::span<const std::string_view> extras);

  /// The slice starts with the table's columns.
  void add(const Table& table, Tick tick, Slice slice);
  [[nodiscard]] std::size_t rows() const { return rows_; }
  /// The count of agents, then column by column and agent by agent the change from frame to frame. It empties
  /// the sheet.
  void pack(NumberPacker& out);

 private:
  std::vector<Tick> ticks_;
  std::vector<Slice> slices_;
  std::vector<int> drifts_;
  std::size_t rows_ = 0;
};

}  // namespace navsim::cli
