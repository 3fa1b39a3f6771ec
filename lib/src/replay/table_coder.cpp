#include "replay/table_coder.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <functional>
#include <numeric>

#include "replay/agents.hpp"

namespace navsim {
namespace {

static_assert(std::endian::native == std::endian::little, "columns are read and shown without swapping bytes");

void widen(const Column& column, std::size_t rows, std::vector<std::uint32_t>& values) {
  values.resize(rows);
  if (column.width == 1) {
    std::ranges::transform(column.bytes, values.begin(),
                           [](std::byte byte) { return std::to_integer<std::uint32_t>(byte); });
  } else if (rows > 0) {
    std::memcpy(values.data(), column.bytes.data(), rows * sizeof(std::uint32_t));
  }
}

/// Zigzag encoding: small changes of either sign become small unsigned numbers.
constexpr std::uint32_t zigzag(std::uint32_t change) { return (change << 1U) ^ (0 - (change >> 31U)); }
constexpr std::uint32_t unzigzag(std::uint32_t bits) { return (bits >> 1U) ^ (0 - (bits & 1U)); }

}  // namespace

TableSchema schema_of(const Table& table) {
  TableSchema schema{.part = std::string(table.part)};
  for (const Column& column : table.columns) {
    const Column* const rate = column.name.starts_with("pos.")
                                   ? find_column(table, "vel" + std::string(column.name.substr(3)))
                                   : nullptr;
    schema.columns.push_back({.name = std::string(column.name),
                              .kind = static_cast<std::int32_t>(column.kind),
                              .scale = column.scale,
                              .choices = {column.choices.begin(), column.choices.end()}});
    if (rate != nullptr) {
      schema.columns.back().rate = static_cast<std::int32_t>(rate - table.columns.data());
    }
  }
  return schema;
}

TableCoder::TableCoder(TableSchema schema) : schema_(std::move(schema)) {
  constexpr std::size_t kMostColumns = 64;
  const std::size_t count = schema_.columns.size();
  require(count >= 1 && count <= kMostColumns);
  for (const ColumnSchema& column : schema_.columns) {
    require(column.kind >= 0 && column.kind <= static_cast<std::int32_t>(Column::Kind::kColour));
    require(std::abs(column.scale) <= 1000 && static_cast<std::size_t>(column.rate.value_or(0)) < count);
    choices_.emplace_back(column.choices.begin(), column.choices.end());
  }
  values_.resize(count);
  order_.resize(count - 1);
  std::iota(order_.begin(), order_.end(), 1);
  std::ranges::stable_partition(order_, [&](std::size_t column) { return !schema_.columns[column].rate; });
}

void TableCoder::forget() { std::ranges::for_each(values_, &Values::clear); }

/// Moves each agent's values to its new row. A newcomer's are zero.
void TableCoder::realign(const Values& ids) {
  const Values old_ids = std::exchange(values_.front(), ids);
  const auto blank = static_cast<std::uint32_t>(old_ids.size());
  Values sources;
  sources.reserve(ids.size());
  std::uint32_t old = 0;
  for (const std::uint32_t id : ids) {
    while (old < blank && old_ids[old] < id) {
      ++old;
    }
    sources.push_back(old < blank && old_ids[old] == id ? old : blank);
    if (sources.back() == blank) {
      newcomers_.push_back(id);
    }
  }
  Values moved;
  for (const std::size_t column : order_) {
    Values& values = values_[column];
    values.push_back(0);
    moved.resize(sources.size());
    std::ranges::transform(sources, moved.begin(), [&](std::uint32_t row) { return values[row]; });
    values.swap(moved);
  }
}

void TableCoder::predict(std::size_t column) {
  if (const std::optional<std::int32_t> rate = schema_.columns[column].rate) {
    Values& values = values_[column];
    std::ranges::transform(values, values_[*rate], values.begin(), std::plus());
  }
}

void TableCoder::encode(const Table& table, Packer& shapes, std::span<std::string> planes) {
  newcomers_.clear();
  widen(table.columns.front(), table.rows, now_);
  const bool has_new_ids = now_ != values_.front();
  shapes.code(has_new_ids);
  if (has_new_ids) {
    shapes.code(now_.size());
    std::uint32_t last = 0;
    std::ranges::for_each(now_, [&](std::uint32_t id) { shapes.step(id, last); });
    realign(now_);
  }
  for (const std::size_t column : order_) {
    predict(column);
    widen(table.columns[column], table.rows, now_);
    now_.swap(values_[column]);
    Values& changes = now_;
    std::ranges::transform(changes, values_[column], changes.begin(),
                           [](std::uint32_t before, std::uint32_t after) { return zigzag(after - before); });
    const std::uint32_t used = std::accumulate(changes.begin(), changes.end(), 0U, std::bit_or());
    const auto count = static_cast<std::size_t>(std::bit_width(used) + 7) / 8;
    shapes.code(count);
    for (std::size_t plane = 0; plane < count; ++plane) {
      std::string& bytes = planes[column * kPlanes + plane];
      bytes.resize(bytes.size() + changes.size());
      const auto shift = static_cast<std::uint32_t>(8 * plane);
      std::ranges::transform(changes, bytes.end() - std::ssize(changes),
                             [shift](std::uint32_t change) { return static_cast<char>(change >> shift); });
    }
  }
}

Table TableCoder::decode(Unpacker& shapes, std::span<Unpacker> planes) {
  newcomers_.clear();
  if (shapes.number() != 0) {
    const std::size_t rows = shapes.count();
    require(rows <= kMaxAgents);
    now_.resize(rows);
    std::uint32_t last = 0;
    std::ranges::for_each(now_, [&](std::uint32_t& id) { shapes.step(id, last); });
    require(std::ranges::adjacent_find(now_, std::greater_equal()) == now_.end() && last <= kMaxId);
    realign(now_);
  }
  Table table{.part = schema_.part, .rows = values_.front().size()};
  for (const std::size_t column : order_) {
    predict(column);
    now_.assign(table.rows, 0);
    const std::size_t count = shapes.below(kPlanes + 1);
    for (std::size_t plane = 0; plane < count; ++plane) {
      const std::string_view bytes = planes[column * kPlanes + plane].take(table.rows);
      const auto shift = static_cast<std::uint32_t>(8 * plane);
      std::ranges::transform(now_, bytes, now_.begin(), [shift](std::uint32_t bits, unsigned char byte) {
        return bits | (std::uint32_t{byte} << shift);
      });
    }
    Values& values = values_[column];
    std::ranges::transform(values, now_, values.begin(),
                           [](std::uint32_t value, std::uint32_t bits) { return value + unzigzag(bits); });
  }
  for (std::size_t column = 0; column < values_.size(); ++column) {
    const ColumnSchema& about = schema_.columns[column];
    table.columns.push_back({.name = about.name,
                             .kind = static_cast<Column::Kind>(about.kind),
                             .scale = about.scale,
                             .choices = choices_[column],
                             .bytes = std::as_bytes(std::span(values_[column]))});
  }
  return table;
}

}  // namespace navsim
