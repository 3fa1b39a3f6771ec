#include "viewer/sheet.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "markup.hpp"

namespace navsim::cli {
namespace {

/// The column of the velocity that moves a position, or -1. Less its velocity, a position hardly changes.
int drift_of(const Table& table, const Column& column) {
  if (!column.name.starts_with("pos.")) {
    return -1;
  }
  const auto found =
      std::ranges::find(table.columns, fmt::format("vel{}", column.name.substr(3)), &Column::name);
  return found == table.columns.end() ? -1 : static_cast<int>(found - table.columns.begin());
}

std::vector<std::int32_t> roster_of(const std::vector<Slice>& slices) {
  std::vector<std::int32_t> roster;
  for (const Slice& slice : slices) {
    std::vector<std::int32_t> both;
    std::ranges::set_union(roster, slice.front(), std::back_inserter(both));
    roster.swap(both);
  }
  return roster;
}

}  // namespace

void NumberPacker::add(std::int32_t value) {
  if (value == 0) {
    ++zeros_;
    return;
  }
  end_zeros();
  put(static_cast<std::uint32_t>(value) << 1U ^ static_cast<std::uint32_t>(value >> 31));
}

std::string NumberPacker::finish() {
  end_zeros();
  return std::exchange(bytes_, {});
}

void NumberPacker::put(std::uint32_t value) {
  for (; value >= 0x80; value >>= 7U) {
    bytes_ += static_cast<char>(value | 0x80U);
  }
  bytes_ += static_cast<char>(value);
}

void NumberPacker::end_zeros() {
  if (zeros_ > 0) {
    put(0);
    put(std::exchange(zeros_, 0) - 1);
  }
}

std::string Sheet::describe(const Table& table, std::span<const std::string_view> extras) {
  constexpr auto kKinds = spellings("integer", "real", "flag", "choice");
  std::string json = "[";
  const auto add = [&](const Column& column, std::string_view kind) {
    std::vector<std::string> choices(column.choices.size());
    std::ranges::transform(column.choices, choices.begin(), json_string);
    json += fmt::format(R"({{"name":{},"kind":"{}","scale":{},"choices":[{}],"drift":{}}},)",
                        json_string(column.name), kind, column.scale, fmt::join(choices, ","),
                        drift_of(table, column));
  };
  for (const Column& column : table.columns) {
    add(column, kKinds.at(static_cast<std::size_t>(column.kind)));
  }
  for (const std::string_view name : extras) {
    add({.name = name}, "hidden");
  }
  add({.name = "present"}, "hidden");
  json.back() = ']';
  return json;
}

void Sheet::add(const Table& table, Tick tick, Slice slice) {
  if (slices_.empty()) {
    drifts_.assign(slice.size() + 1, -1);
    std::ranges::transform(table.columns, drifts_.begin(),
                           [&](const Column& column) { return drift_of(table, column); });
  }
  const std::size_t count = slice.front().size();
  rows_ += count;
  slice.emplace_back(count, 1);
  ticks_.push_back(tick);
  slices_.push_back(std::move(slice));
}

void Sheet::pack(NumberPacker& out) {
  const std::vector<std::int32_t> roster = roster_of(slices_);
  const std::size_t frames = slices_.size();
  std::vector<int> rows(roster.size() * frames, -1);  // By agent, then frame.
  for (std::size_t frame = 0; frame < frames; ++frame) {
    auto agent = roster.begin();
    for (int row = 0; const std::int32_t id : slices_[frame].front()) {
      agent = std::find(agent, roster.end(), id);
      rows[(agent - roster.begin()) * frames + frame] = row++;
    }
  }
  // Unsigned, so that sums wrap as they do in an Int32Array.
  const auto value_of = [&](std::size_t column, std::size_t agent, std::size_t frame) -> std::uint32_t {
    if (column == 0) {
      return roster[agent];
    }
    const int row = rows[agent * frames + frame];
    return row < 0 ? 0 : slices_[frame][column][row];
  };
  out.add(static_cast<std::int32_t>(roster.size()));
  for (std::size_t column = 0; column < drifts_.size(); ++column) {
    std::uint32_t first = 0;  // An agent's first value is a change from that of the agent before.
    for (std::size_t agent = 0; agent < roster.size(); ++agent) {
      std::uint32_t last = first;
      first = value_of(column, agent, 0);
      for (std::size_t frame = 0; frame < frames; ++frame) {
        if (frame > 0 && drifts_[column] >= 0) {
          last += value_of(drifts_[column], agent, frame) *
                  static_cast<std::uint32_t>(ticks_[frame] - ticks_[frame - 1]);
        }
        const std::uint32_t value = value_of(column, agent, frame);
        out.add(static_cast<std::int32_t>(value - std::exchange(last, value)));
      }
    }
  }
  *this = {};
}

}  // namespace navsim::cli
