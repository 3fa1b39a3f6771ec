// Checks each output's path before the work starts, so that no file is lost and no run is wasted.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "subcommand.hpp"

namespace navsim::cli {

/// The kinds of file that the program writes.
enum class Output : std::uint8_t {
  kTrace,
  kSnapshot,
  kLog,
  kSummary,
  kGolden,
  kJunit,
  kBenchmarks,
  kPage,
  kTrendPage,
  kPng,
  kSvg,
  kRecording,
  kShrunkScenario,
  kRows
};

/// A canonical path, which is the same however the file is named. The file need not exist. Empty on an error.
[[nodiscard]] std::filesystem::path identity_of(const std::filesystem::path& file);

/// Whether writing there would lose nothing but an earlier output of the same kind that is not an input.
[[nodiscard]] bool may_replace(const std::filesystem::path& file, Output kind,
                               std::span<const std::filesystem::path> inputs);

/// Throws InputError unless the file may be replaced, has no extension of another kind, and can be written.
/// `option` is the one that chose the path. Nothing is left on the disk.
void check_output(std::string_view option, const std::filesystem::path& file, Output kind,
                  std::span<const std::filesystem::path> inputs = {});
/// The same for an option's own value, if it is given.
void check_output(const Arguments& arguments, std::string_view option, Output kind,
                  std::span<const std::filesystem::path> inputs = {});
/// Throws InputError unless the file has one of the extensions, in any letter case.
void check_extension(const Arguments& arguments, std::string_view option, const std::filesystem::path& file,
                     std::span<const std::string_view> extensions);
/// Throws InputError if the file, or the first folder that it lacks, cannot be made.
void check_writable(const std::filesystem::path& file);

/// Copies a file that is about to be replaced to the first free one of `FILE.~1~`, `FILE.~2~` and so on, and
/// returns that. It returns an empty path if there is nothing to keep.
[[nodiscard]] std::filesystem::path back_up(const std::filesystem::path& file);

}  // namespace navsim::cli
