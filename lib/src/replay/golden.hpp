// Writes and reads the `.golden` text file. The digests are streamed, never held in memory.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/replay.hpp>

#include "replay/files.hpp"

namespace navsim {

struct GoldenHead {
  std::uint64_t engine_revision = kEngineRevision;
  std::uint64_t fingerprint = 0;
  Tick ticks = 0;
  std::uint64_t last_digest = 0;
  std::map<std::string, std::int64_t> counts{};  ///< Of each kind of event that happened.
  Tick every = 1;  ///< It has a digest for each multiple of this, and for the last tick.
  std::optional<Metrics> metrics{};

  [[nodiscard]] bool has_digest_of(Tick tick) const {
    return tick <= ticks && (tick % every == 0 || tick == ticks);
  }

  friend bool operator==(const GoldenHead&, const GoldenHead&) = default;
};

class GoldenWriter {
 public:
  /// Call it for each tick that the head will have a digest of.
  void add(std::uint64_t digest);
  void write(std::ostream& out, const GoldenHead& head);

 private:
  std::fstream digests_ = open_scratch();  // They wait here, since the header is known only at the end.
};

/// Checks the whole file first. Line ends, blank lines and spaces around a line do not matter.
class GoldenReader {
 public:
  /// The stream must outlive the reader. Throws InputError.
  GoldenReader(std::istream& in, std::filesystem::path name);

  [[nodiscard]] const GoldenHead& head() const { return head_; }
  /// That of each tick in turn for which `head().has_digest_of()` holds.
  std::uint64_t next_digest();

 private:
  void read_head();
  void read_metric();
  void read_line();
  [[nodiscard]] std::uint64_t number(std::size_t word, int base) const;
  std::uint64_t read_entry(std::string_view key, int base);
  [[noreturn]] void fail(std::string_view what) const;

  std::istream* in_;
  std::filesystem::path name_;
  GoldenHead head_;
  std::size_t line_number_ = 0;
  std::vector<std::string> words_;
  Checksum checksum_;  ///< Of the lines before the current one.
  Tick digests_read_ = 0;
};

}  // namespace navsim
