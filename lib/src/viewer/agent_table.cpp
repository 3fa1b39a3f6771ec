#include "viewer/agent_table.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <navsim_toolkit/text.hpp>

namespace navsim::toolkit {
namespace {

/// For a position column, the index of its velocity column; otherwise -1. A position is stored as its
/// difference from what the velocity predicts, which is mostly zero.
int predictor_of(const Table& table, const Column& column) {
  if (!column.name.starts_with("pos.")) {
    return -1;
  }
  const auto found =
      std::ranges::find(table.columns, fmt::format("vel{}", column.name.substr(3)), &Column::name);
  return found == table.columns.end() ? -1 : static_cast<int>(found - table.columns.begin());
}

std::vector<std::int32_t> ids_in(const std::vector<FrameColumns>& frames) {
  std::vector<std::int32_t> ids;
  for (const FrameColumns& columns : frames) {
    std::vector<std::int32_t> both;
    std::ranges::set_union(ids, columns.front(), std::back_inserter(both));
    ids.swap(both);
  }
  return ids;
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

std::string AgentTable::describe(const Table& table, std::span<const std::string_view> extras) {
  constexpr auto kKinds = spellings("integer", "real", "flag", "choice", "colour");
  std::string json = "[";
  const auto add = [&](const Column& column, std::string_view kind) {
    std::vector<std::string> choices(column.choices.size());
    std::ranges::transform(column.choices, choices.begin(), json_string);
    json += fmt::format(R"({{"name":{},"kind":"{}","scale":{},"choices":[{}],"predictor":{}}},)",
                        json_string(column.name), kind, column.scale, fmt::join(choices, ","),
                        predictor_of(table, column));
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

void AgentTable::add(const Table& table, Tick tick, FrameColumns columns) {
  if (frames_.empty()) {
    predictors_.assign(columns.size() + 1, -1);
    std::ranges::transform(table.columns, predictors_.begin(),
                           [&](const Column& column) { return predictor_of(table, column); });
  }
  const std::size_t count = columns.front().size();
  rows_ += count;
  columns.emplace_back(count, 1);
  ticks_.push_back(tick);
  frames_.push_back(std::move(columns));
}

void AgentTable::pack(NumberPacker& out) {
  const std::vector<std::int32_t> ids = ids_in(frames_);
  const std::size_t frames = frames_.size();
  std::vector<int> rows(ids.size() * frames, -1);  // By agent, then frame.
  for (std::size_t frame = 0; frame < frames; ++frame) {
    auto agent = ids.begin();
    for (int row = 0; const std::int32_t id : frames_[frame].front()) {
      agent = std::find(agent, ids.end(), id);
      rows[(agent - ids.begin()) * frames + frame] = row++;
    }
  }
  // Unsigned, so that sums wrap as they do in an Int32Array.
  const auto value_of = [&](std::size_t column, std::size_t agent, std::size_t frame) -> std::uint32_t {
    if (column == 0) {
      return ids[agent];
    }
    const int row = rows[agent * frames + frame];
    return row < 0 ? 0 : frames_[frame][column][row];
  };
  out.add(static_cast<std::int32_t>(ids.size()));
  for (std::size_t column = 0; column < predictors_.size(); ++column) {
    std::uint32_t first = 0;  // An agent's first value is a delta from the previous agent's first.
    for (std::size_t agent = 0; agent < ids.size(); ++agent) {
      std::uint32_t last = first;
      first = value_of(column, agent, 0);
      for (std::size_t frame = 0; frame < frames; ++frame) {
        if (frame > 0 && predictors_[column] >= 0) {
          last += value_of(predictors_[column], agent, frame) *
                  static_cast<std::uint32_t>(ticks_[frame] - ticks_[frame - 1]);
        }
        const std::uint32_t value = value_of(column, agent, frame);
        out.add(static_cast<std::int32_t>(value - std::exchange(last, value)));
      }
    }
  }
  *this = {};
}

}  // namespace navsim::toolkit
