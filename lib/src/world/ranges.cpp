#include "world/ranges.hpp"

#include <locale>
#include <sstream>

namespace navsim {
namespace {

/// Not with to_chars, whose tables would be a tenth of the WebAssembly package.
std::string number_text(double value) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(15);
  text << value;
  return text.str();
}

}  // namespace

void RangeCheck::add_to_key(const Field& field) {
  fault->key = std::string(field.name) + (fault->key.empty() ? "" : ".") + fault->key;
}

void RangeCheck::note_missing(const Field& field) {
  fault = Refusal{Rejection::kBadValue, "", "`" + std::string(field.name) + "` is missing"};
}

void RangeCheck::note_out_of_range(const Field& field, double value) {
  fault = Refusal{Rejection::kBadValue, "",
                  "`" + std::string(field.name) + "` is " + number_text(value) + ", and must be from " +
                      number_text(field.min) + " to " + number_text(field.max)};
}

void RangeCheck::note_far_off() {
  fault = Refusal{Rejection::kOutsideMap, "", "the place is far outside the map"};
}

}  // namespace navsim
