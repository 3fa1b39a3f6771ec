// Parses XML or JSON into pugixml's tree.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include <pugixml.hpp>

namespace navsim::levels {

struct ParsedFile {
  /// `nodes` counts the elements and attributes of all of a level's files, up to kMaxNodes. Throws InputError.
  ParsedFile(std::filesystem::path name, std::string bytes, std::size_t& nodes);

  /// Throws InputError with the line and column of that byte of `text`.
  [[noreturn]] void fail_at_byte(std::size_t offset, std::string_view message) const;

  std::filesystem::path path;
  std::string text;  ///< In UTF-8. Only XML keeps it, to find the lines of its elements.
  bool is_json = false;
  pugi::xml_document tree;
};

}  // namespace navsim::levels
