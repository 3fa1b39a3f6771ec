// What stands between a file's bytes and libyaml, which is stricter than people and than JSON.
#pragma once

#include <string>
#include <string_view>

namespace navsim {

/// UTF-8, with line feeds and no blanks before them. Everything keeps its line.
[[nodiscard]] std::string tidy_yaml(std::string bytes);

/// JSON, with YAML's escapes for what the two read differently: surrogate pairs, the rarer line ends and the
/// control characters past ASCII's.
[[nodiscard]] std::string json_as_yaml(std::string_view json);

}  // namespace navsim
