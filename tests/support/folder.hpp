// A temporary folder for one test, and helpers for file contents and error messages.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>

namespace navsim::test {

[[nodiscard]] inline std::string content_of(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

/// Throws if `old` is not there, so that a test cannot pass by changing nothing.
[[nodiscard]] inline std::string replaced(std::string text, std::string_view old, std::string_view fresh) {
  if (text.find(old) == std::string::npos) {
    throw std::invalid_argument("nothing to replace: " + std::string(old));
  }
  for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + fresh.size())) {
    text.replace(at, old.size(), fresh);
  }
  return text;
}

/// Converts text to UTF-16 with a BOM, as Windows saves it.
[[nodiscard]] inline std::string utf16(std::string_view latin1, bool is_big_endian) {
  std::string wide = is_big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : latin1) {
    wide += is_big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  }
  return wide;
}

/// The message of what `action` throws.
template <class Error>
[[nodiscard]] std::string message_of(const auto& action) {
  try {
    static_cast<void>(action());
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

class Folder {
 public:
  Folder() {
    std::string name = std::filesystem::temp_directory_path() / "navsim-test-XXXXXX";
    path_ = mkdtemp(name.data());
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] std::filesystem::path operator/(const std::filesystem::path& name) const {
    return path_ / name;
  }
  [[nodiscard]] bool has(const std::filesystem::path& name) const {
    return std::filesystem::exists(path_ / name);
  }
  [[nodiscard]] std::string read(const std::filesystem::path& name) const { return content_of(path_ / name); }

  void write(const std::filesystem::path& name, std::string_view content) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << content;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace navsim::test
