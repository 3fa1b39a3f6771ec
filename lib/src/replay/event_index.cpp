#include "replay/event_index.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <optional>
#include <utility>

#include "formats/text.hpp"

namespace navsim {
namespace {

/// What a value is filed under: a hash of its text, or the whole part of its first number plus `shift`.
std::optional<std::int64_t> filing_key(std::string_view json, double shift = 0) {
  if (json.starts_with('"')) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(json));
  }
  json.remove_prefix(std::min(json.find_first_not_of('['), json.size()));
  const std::optional<double> number = take_number(json);
  if (!number) {
    return std::nullopt;
  }
  return *number + shift > 0 ? static_cast<std::int64_t>(std::min<double>(*number + shift, UINT32_MAX)) : 0;
}

/// The keys of all the values that fit a match. Empty if they have none.
std::vector<IdSet::Span> filing_keys(const Match& match, const IdSet& npcs) {
  if (!match.npcs.empty()) {
    return npcs.spans();
  }
  const auto first = filing_key(match.json, -2 * kMatchWithin);
  const auto last = filing_key(match.json, 2 * kMatchWithin);
  return first && last ? std::vector<IdSet::Span>{{.first = *first, .last = *last}}
                       : std::vector<IdSet::Span>();
}

}  // namespace

void SpanIndex::add(IdSet::Span span, std::size_t item) {
  for (std::int64_t at = span.first; at <= span.last;) {
    const auto fitting = std::bit_floor(static_cast<std::uint64_t>(span.last - at + 1));
    const auto shift = static_cast<unsigned>(std::countr_zero(static_cast<std::uint64_t>(at) | fitting));
    blocks_[shift][at >> shift].push_back(item);
    at += std::int64_t{1} << shift;
  }
}

void SpanIndex::find(std::int64_t number, std::vector<std::size_t>& items) const {
  for (const auto& [shift, blocks] : blocks_) {
    if (const auto block = blocks.find(number >> shift); block != blocks.end()) {
      items.insert(items.end(), block->second.begin(), block->second.end());
    }
  }
}

EventIndex::EventIndex(std::span<const Wanted> expectations) {
  const auto for_each_value = [](const Wanted& wanted, const auto& visit) {
    for (std::size_t i = 0; i < wanted.matches.size(); ++i) {
      if (std::vector<IdSet::Span> keys = filing_keys(wanted.matches[i], wanted.npcs[i]); !keys.empty()) {
        visit(std::string_view(wanted.matches[i].field), keys);
      }
    }
  };
  // Each is filed under the value that the fewest others ask for.
  std::map<std::pair<std::string_view, std::int64_t>, std::size_t> askers;
  for (const Wanted& wanted : expectations) {
    for_each_value(wanted, [&](std::string_view field, const auto& keys) { ++askers[{field, keys[0].first}]; });
  }
  for (std::size_t place = 0; place < expectations.size(); ++place) {
    std::size_t fewest = SIZE_MAX;
    std::string_view best_field;
    std::vector<IdSet::Span> best_keys;
    for_each_value(expectations[place], [&](std::string_view field, auto& keys) {
      if (const std::size_t count = askers[{field, keys[0].first}]; count < fewest) {
        fewest = count;
        best_field = field;
        best_keys.swap(keys);
      }
    });
    if (best_keys.empty()) {
      unfiled_.push_back(place);
    }
    for (const IdSet::Span span : best_keys) {
      by_field_[best_field].add(span, place);
    }
  }
}

void EventIndex::find(std::span<const FieldJson> fields, std::vector<std::size_t>& places) const {
  places.insert(places.end(), unfiled_.begin(), unfiled_.end());
  for (const FieldJson& field : fields) {
    if (const auto filed = by_field_.find(field.name); filed != by_field_.end()) {
      filed->second.find(filing_key(field.json).value_or(0), places);
    }
  }
}

}  // namespace navsim
