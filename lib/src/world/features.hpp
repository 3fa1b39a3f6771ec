// Which fields and events go into a world's digest, and which into its traces.
#pragma once

#include <array>
#include <cstdint>
#include <variant>

#include <navsim/events.hpp>

namespace navsim {

/// The features that one world uses.
class Features {
 public:
  constexpr void add(Feature feature) { bits_ |= bit_of(feature); }
  [[nodiscard]] constexpr bool has(Feature feature) const { return (bits_ & bit_of(feature)) != 0; }
  [[nodiscard]] constexpr bool hashes(const Field& field) const {
    return !field.is_inner && (field.feature == Feature::kAlways || has(field.feature));
  }

 private:
  static constexpr std::uint32_t bit_of(Feature feature) { return 1U << static_cast<unsigned>(feature); }

  std::uint32_t bits_ = 0;
};

/// What a kind of event says of itself as a whole. By default it is both recorded and hashed.
template <class Kind>
inline constexpr Field kFieldOf(Kind::kName);
template <class Kind>
  requires requires { Kind::kField; }
inline constexpr Field kFieldOf<Kind> = Kind::kField;

/// By index in Event.
inline constexpr auto kEventFields = []<class... Kinds>(const std::variant<Kinds...>* /*tag*/) {
  return std::array{kFieldOf<Kinds>...};
}(static_cast<const Event*>(nullptr));

/// Whether an event goes into traces, and can be expected of a run.
[[nodiscard]] constexpr bool is_recorded(const Event& event) { return !kEventFields[event.index()].is_inner; }

}  // namespace navsim
