// A pass over YAML's tokens that makes the text safe to hand to yaml-cpp, which then parses it.
//
// Left alone, yaml-cpp would:
// - accept mistakes such as an unclosed quote, a tab for indentation or `[a,,b]`, or report them lines later;
// - misread valid text, such as `{say: who?}`, `- &floor |` or the key `~`;
// - keep every token of a `[...]` or `{...}` in memory until it knows that no `:` follows, which takes
//   gigabytes for a large JSON file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "formats/yaml_errors.hpp"

namespace navsim {

struct PreparedYaml {
  /// A byte that was added before offset `at` of the source.
  struct Insertion {
    std::uint32_t at;
    char byte;
  };

  /// What yaml-cpp should read. Each comment is a run of `#`, so it holds nothing that looks like a token.
  std::string text{};
  std::deque<Insertion> insertions{};  ///< In order of `at`.
  /// The first mistake that the pass found. `text` then stops there, on a last byte that yaml-cpp rejects, so
  /// that any earlier mistake is still reported first.
  std::optional<SyntaxError> error{};

  /// The offset in the source of an offset in `text`.
  [[nodiscard]] std::size_t source_offset(std::size_t offset) const;
};

/// `source` comes from normalise_yaml().
[[nodiscard]] PreparedYaml prepare_yaml(std::string_view source);

/// Undoes what prepare_yaml() did to a scalar's text.
[[nodiscard]] std::string unmasked(std::string scalar);

/// Whether a plain scalar with this text means "no value".
[[nodiscard]] bool is_null_word(std::string_view text);

}  // namespace navsim
