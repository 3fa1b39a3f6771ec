// The header and checksum that all binary files share, and temporary files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>

struct XXH3_state_s;

namespace navsim {

class Checksum {
 public:
  Checksum();
  void add(std::string_view bytes);
  [[nodiscard]] std::uint64_t value() const;

 private:
  std::shared_ptr<XXH3_state_s> state_;
};

/// A sealed file is eight bytes of magic, a version, the content, and an XXH3 of all that.
struct Format {
  std::string_view magic;
  std::uint32_t version;
  std::string_view noun;
};

inline constexpr std::size_t kWordBytes = 8;
/// Little-endian.
void append_word(std::string& out, std::uint64_t word);
[[nodiscard]] std::uint64_t word_at(std::string_view bytes, std::size_t index);

class SealedWriter {
 public:
  SealedWriter(std::ostream& out, const Format& format);
  void write(std::string_view bytes);
  void seal();

 private:
  std::ostream* out_;
  Checksum checksum_;
};

/// Checks the magic, the version and the checksum, without holding the file in memory. Offsets count from the
/// start of the content.
class SealedReader {
 public:
  SealedReader(std::istream& in, const std::filesystem::path& name, const Format& format);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// Throws Damaged past the end.
  [[nodiscard]] std::string read(std::uint64_t offset, std::uint64_t count) const;

 private:
  std::istream* in_;
  std::uint64_t size_ = 0;
};

/// The first bytes of a file, which tell its kind. Empty for a pipe, since that can be read only once.
[[nodiscard]] std::string head_of(const std::filesystem::path& file);
/// Throws InputError.
[[nodiscard]] std::ifstream open_to_read(const std::filesystem::path& file);
/// A file with no name, which the system removes however the program ends.
[[nodiscard]] std::fstream open_scratch();
/// Throws InputError if the scratch file could not be written.
void rewind_scratch(std::fstream& scratch);

}  // namespace navsim
