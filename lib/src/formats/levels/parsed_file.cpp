#include "formats/levels/parsed_file.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <navsim/scenario.hpp>

#include "formats/text.hpp"

namespace navsim::levels {
namespace {

void count_nodes(const ParsedFile& file, std::size_t& nodes, std::size_t more) {
  nodes += more;
  if (nodes > kMaxNodes) {
    fail_in(file.path, fmt::format("the level is over the limit of {} elements and attributes", kMaxNodes));
  }
}

[[noreturn]] void fail_as_cut(const ParsedFile& file) {
  file.fail_at_byte(file.text.size(), "the file is cut short; save it again from its editor");
}

/// Builds the tree from the parser's events, in the form that Element describes. A list of a million tiles
/// then takes the few bytes each of its text.
class JsonToTree final : public nlohmann::json_sax<nlohmann::ordered_json> {
 public:
  JsonToTree(ParsedFile& file, std::size_t& nodes) : file_(&file), nodes_(&nodes) {
    open_.push_back({.node = file.tree.root(), .key = "json"});
  }

  bool null() override { return true; }
  bool boolean(bool value) override { return add(value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return add(fmt::format_int(value).c_str()); }
  bool number_unsigned(number_unsigned_t value) override { return add(fmt::format_int(value).c_str()); }
  // The text that comes with the number has the locale's decimal point.
  bool number_float(number_float_t value, const string_t& /*text*/) override {
    return add(fmt::to_string(value));
  }
  bool string(string_t& value) override { return add(value); }
  bool binary(binary_t& /*value*/) override { return true; }
  bool key(string_t& name) override {
    open_.back().key = name;
    return true;
  }

  bool start_object(std::size_t /*size*/) override {
    constexpr std::size_t kLongestTag = 100;  // Each object of a list gets a copy of the list's key.
    if (open_.size() > 2 * kMaxNesting) {
      fail_in(file_->path, fmt::format("the JSON is nested over the limit of {} deep", 2 * kMaxNesting));
    }
    count_nodes(*file_, *nodes_, 1);
    Open& parent = open_.back();
    const pugi::xml_node node = parent.node.append_child(parent.key.substr(0, kLongestTag).c_str());
    open_.push_back({.node = node});
    return true;
  }
  bool end_object() override {
    open_.pop_back();
    return true;
  }

  bool start_array(std::size_t /*size*/) override {
    ++open_.back().lists;
    return true;
  }
  bool end_array() override {
    Open& object = open_.back();
    if (--object.lists == 0 && !object.items.empty()) {
      object.items.pop_back();
      add(std::exchange(object.items, {}));
    }
    return true;
  }

  bool parse_error(std::size_t bytes_read, const std::string& token,
                   const nlohmann::ordered_json::exception& /*error*/) override {
    if (bytes_read > file_->text.size()) {
      fail_as_cut(*file_);
    }
    file_->fail_at_byte(std::max<std::size_t>(bytes_read, 1) - 1,
                        fmt::format("this is not valid JSON, near {}", shown(token)));
  }

 private:
  /// An object whose end is still to come.
  struct Open {
    pugi::xml_node node;
    std::string key{};
    std::size_t lists = 0;  ///< Those that are open under `key`.
    std::string items{};    ///< Their items so far, each followed by a comma.
  };

  bool add(const std::string& value) {
    Open& object = open_.back();
    if (object.lists > 0) {
      object.items.append(value) += ',';
    } else {
      count_nodes(*file_, *nodes_, 1);
      object.node.append_attribute(object.key.c_str()).set_value(value.c_str());
    }
    return true;
  }

  ParsedFile* file_;
  std::size_t* nodes_;
  std::vector<Open> open_;
};

void parse_xml(ParsedFile& file, std::size_t& nodes) {
  // Counted before parsing, as an element takes many times the memory of its text.
  count_nodes(file, nodes, std::ranges::count_if(file.text, [](char c) { return c == '<' || c == '='; }));
  const pugi::xml_parse_result result =
      file.tree.load_buffer(file.text.data(), file.text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    const auto offset = static_cast<std::size_t>(result.offset);
    if (file.text.find('>', offset + 1) == std::string::npos) {
      fail_as_cut(file);
    }
    file.fail_at_byte(offset, "this is not valid XML: " + lower_case(result.description()));
  }
}

}  // namespace

ParsedFile::ParsedFile(std::filesystem::path name, std::string bytes, std::size_t& nodes)
    : path(std::move(name)), text(as_utf8(std::move(bytes))), is_json(trim(text).starts_with('{')) {
  if (is_json) {
    JsonToTree builder(*this, nodes);
    nlohmann::ordered_json::sax_parse(std::as_const(text), &builder);
    std::string().swap(text);
  } else if (trim(text).starts_with('<')) {
    parse_xml(*this, nodes);
  } else {
    fail_in(path, trim(text).empty()
                      ? "the file is empty"
                      : fmt::format("this is neither XML nor JSON: it starts with {}", shown(trim(text))));
  }
}

void ParsedFile::fail_at_byte(std::size_t offset, std::string_view message) const {
  const std::string_view before = std::string_view(text).substr(0, offset);
  fail_at(path, std::ranges::count(before, '\n') + 1, before.size() - (before.rfind('\n') + 1) + 1, message);
}

}  // namespace navsim::levels
