#include "file_guards.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <navsim/replay.hpp>

namespace navsim::cli {
namespace {

/// Rows have no mark of their own. They are lines of one length, with no blanks, and with map characters in
/// them.
bool looks_like_rows(std::string_view head) {
  const std::size_t width = head.find('\n');
  bool are_rows = head.find_first_of(kBuiltInCells) != std::string_view::npos &&
                  std::ranges::all_of(head, [](char c) { return c == '\n' || (c > ' ' && c <= '~'); });
  for (std::size_t end = width; end != std::string_view::npos; end = head.find('\n')) {
    are_rows = are_rows && (end == width || end == 0);
    head.remove_prefix(end + 1);
  }
  return are_rows;
}

/// A file is of this kind if it begins with `start`, has `mark` near its beginning, and passes `test`.
struct OutputFormat {
  std::string_view noun;
  std::array<std::string_view, 2> extensions;
  std::string_view start;
  std::string_view mark{};
  bool (*test)(std::string_view head) = nullptr;
};

/// In the order of Output.
constexpr std::array kOutputFormats{
    OutputFormat{"a trace", {".navtrace"}, "NAVTRACE"},
    OutputFormat{"a snapshot", {".navsave"}, "", "", starts_as_snapshot},
    OutputFormat{"a tick log", {".jsonl"}, R"({"tick":)"},
    OutputFormat{"a run's summary", {".json"}, R"({"scenario":)", R"("expectations":[)"},
    OutputFormat{"a golden", {".golden"}, "", "navsim-golden"},
    OutputFormat{"a JUnit report", {".xml"}, "<", "<testsuite"},
    OutputFormat{"a benchmark report", {".json"}, "{", R"("benchmarks":)"},
    OutputFormat{"a navsim page", {".html", ".htm"}, "<", "navsim</title>"},
    OutputFormat{"a trend page", {".html", ".htm"}, "<", "navsim trend</title>"},
    OutputFormat{"a PNG picture", {".png"}, "\x89PNG"}, OutputFormat{"an SVG picture", {".svg"}, "<", "<svg"},
    OutputFormat{"a recording", {".yaml", ".yml"}, "version: 1\nname: ", "-live"},
    OutputFormat{"a shrunk scenario", {".yaml", ".yml"}, "# ", " from a failure of the kind "},
    // No extension, since any other output may be called `.txt` too.
    OutputFormat{"a map's rows", {}, "", "", looks_like_rows}};

const OutputFormat& format_of(Output kind) { return kOutputFormats.at(static_cast<std::size_t>(kind)); }

/// Devices, pipes and empty files hold nothing to lose.
bool has_content(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(file, ignored) && std::filesystem::file_size(file, ignored) > 0;
}

bool has_format(const std::filesystem::path& file, const OutputFormat& format) {
  std::string head(std::size_t{1} << 14U, '\0');
  head.resize(std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head)).gcount());
  return head.starts_with(format.start) && head.find(format.mark) != std::string::npos &&
         (format.test == nullptr || format.test(head));
}

/// Why the file must stay as it is; empty if it need not.
std::string reason_to_keep(const std::filesystem::path& file, Output kind,
                           std::span<const std::filesystem::path> inputs) {
  std::error_code ignored;
  if (std::filesystem::is_directory(file, ignored) || !file.has_filename()) {
    return "is a folder";
  }
  if (const std::filesystem::path identity = identity_of(file);
      !identity.empty() && std::ranges::count(inputs, identity, identity_of) != 0) {
    return "this command also uses";
  }
  if (has_content(file) && !has_format(file, format_of(kind))) {
    return fmt::format("exists and is not {}", format_of(kind).noun);
  }
  if (kind == Output::kTrace && file.extension() == ".navtrace" &&
      std::filesystem::exists(std::filesystem::path(file).replace_extension(".golden"), ignored)) {
    return "belongs to the golden beside it";
  }
  return "";
}

/// An unknown extension is fine. One of another format would mislead the programs that go by it, navsim too.
bool is_foreign(const std::string& extension, const OutputFormat& own) {
  const auto has_it = [&](const OutputFormat& format) {
    return std::ranges::count(format.extensions, extension) != 0;
  };
  return !extension.empty() && !has_it(own) &&
         (extension == ".map" || extension == ".scen" || std::ranges::any_of(kOutputFormats, has_it));
}

}  // namespace

std::filesystem::path identity_of(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(std::filesystem::path(".") / file, ignored);
}

bool may_replace(const std::filesystem::path& file, Output kind,
                 std::span<const std::filesystem::path> inputs) {
  return reason_to_keep(file, kind, inputs).empty();
}

void check_output(std::string_view option, const std::filesystem::path& file, Output kind,
                  std::span<const std::filesystem::path> inputs) {
  if (const std::string reason = reason_to_keep(file, kind, inputs); !reason.empty()) {
    throw InputError(fmt::format("{} needs another file than {}, which {}", option, file.string(), reason));
  }
  const OutputFormat& format = format_of(kind);
  if (is_foreign(toolkit::to_lower(file.extension().string()), format)) {
    throw InputError(fmt::format("{} writes {}, and {} has the extension of another kind of file; use {}",
                                 option, format.noun, file.string(), format.extensions.front()));
  }
  check_writable(file);
}

void check_output(const Arguments& arguments, std::string_view option, Output kind,
                  std::span<const std::filesystem::path> inputs) {
  if (arguments.has(option)) {
    check_output(option, arguments.text(option), kind, inputs);
  }
}

void check_extension(const Arguments& arguments, std::string_view option, const std::filesystem::path& file,
                     std::span<const std::string_view> extensions) {
  if (std::ranges::count(extensions, toolkit::to_lower(file.extension().string())) == 0) {
    arguments.refuse(option, fmt::format("a file whose name ends in {}", fmt::join(extensions, " or ")));
  }
}

void check_writable(const std::filesystem::path& file) {
  std::error_code ignored;
  if (std::filesystem::is_other(file, ignored)) {
    return;  // Opening a pipe would wait for its reader, and closing it would end that reader.
  }
  std::filesystem::path first_missing = file;
  while (first_missing.has_relative_path() && first_missing.has_parent_path() &&
         !std::filesystem::exists(first_missing.parent_path(), ignored)) {
    first_missing = first_missing.parent_path();
  }
  const AtomicFile never_committed(first_missing);
}

std::filesystem::path back_up(const std::filesystem::path& file) {
  for (int number = 1; has_content(file); ++number) {
    const std::filesystem::path backup = fmt::format("{}.~{}~", file.string(), number);
    if (!std::filesystem::exists(backup)) {
      std::filesystem::copy_file(file, backup);
      return backup;
    }
  }
  return {};
}

}  // namespace navsim::cli
