#include "file_guards.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "suite.hpp"

namespace navsim::cli {
namespace {

[[noreturn]] void refuse_replacing(const Arguments& arguments, std::string_view option, std::string_view what) {
  arguments.refuse(option, fmt::format("another file than {}, which it would replace", what));
}

}  // namespace

std::filesystem::path identity_of(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(std::filesystem::path(".") / file, ignored);
}

void protect_files(const Arguments& arguments, std::string_view option,
                   std::span<const std::filesystem::path> files, std::string_view what) {
  const std::filesystem::path file = identity_of(arguments.text(option));
  if (arguments.has(option) && !file.empty() && std::ranges::count(files, file, identity_of) != 0) {
    refuse_replacing(arguments, option, what);
  }
}

void protect_sources(const Arguments& arguments, std::string_view option) {
  constexpr auto kSources = spellings(".yaml", ".yml", ".golden", ".map", ".scen");
  const std::filesystem::path file = arguments.text(option);
  const std::string extension = toolkit::to_lower(file.extension().string());
  if (std::error_code ignored;
      std::filesystem::is_regular_file(file, ignored) && std::filesystem::file_size(file, ignored) > 0 &&
      (extension == ".json" ? !is_other_json(file) : std::ranges::count(kSources, extension) != 0)) {
    refuse_replacing(arguments, option, "a scenario, a map or a golden");
  }
}

}  // namespace navsim::cli
