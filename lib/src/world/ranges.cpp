#include "world/ranges.hpp"

#include <array>
#include <charconv>

namespace navsim {
namespace {

std::string number_text(double value) {
  std::array<char, 32> text{};
  return {text.data(),
          std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, 15).ptr};
}

}  // namespace

Refusal out_of_range(const Field& field, double value) {
  return {Rejection::kBadValue, "",
          "`" + std::string(field.name) + "` is " + number_text(value) + ", and must be from " +
              number_text(field.min) + " to " + number_text(field.max)};
}

Refusal far_off_any_map() { return {Rejection::kOutsideMap, "", "the place is far outside the map"}; }

}  // namespace navsim
