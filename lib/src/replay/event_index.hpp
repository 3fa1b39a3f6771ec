// Finds the few expectations that an event may match, so that thousands of them need not each see every event.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "formats/symbol_table.hpp"
#include "formats/writer.hpp"

namespace navsim {

/// How far a number may be from the one that is expected.
inline constexpr double kMatchWithin = 0.001;

/// Finds the spans that hold a number. As in a segment tree, a span is stored as a few aligned blocks whose
/// sizes are powers of two, and a number lies in one block of each size.
class SpanIndex {
 public:
  /// The span lies within 0 to 2^32 - 1.
  void add(IdSet::Span span, std::size_t item);
  /// Appends the item of each span that holds the number.
  void find(std::int64_t number, std::vector<std::size_t>& items) const;

 private:
  /// By the logarithm of the block's size, and then by the block's number.
  std::map<unsigned, std::unordered_map<std::int64_t, std::vector<std::size_t>>> blocks_;
};

/// The expectations of one kind of event, each filed under one of the values that it asks for.
class EventIndex {
 public:
  struct Wanted {
    std::span<const Match> matches;
    std::span<const IdSet> npcs;  ///< For each match.
  };

  EventIndex() = default;
  /// The matches must outlive it.
  explicit EventIndex(std::span<const Wanted> expectations);

  /// Appends the place of every expectation that an event with these fields matches, and of a few others.
  void find(std::span<const FieldJson> fields, std::vector<std::size_t>& places) const;

 private:
  std::map<std::string_view, SpanIndex> by_field_;
  std::vector<std::size_t> unfiled_;
};

}  // namespace navsim
