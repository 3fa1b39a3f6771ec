#include <istream>
#include <utility>

#include <fmt/format.h>

#include <navsim_toolkit/query_lines.hpp>

#include "server/requests.hpp"

namespace navsim::toolkit {
namespace {

/// Splits UTF-8, or UTF-16 with a byte order mark, into lines of JSON. It never reads past a line's end.
class JsonLineReader {
 public:
  explicit JsonLineReader(std::istream& in) : in_(in.rdbuf()) {
    if (const int first = in_->sgetc(); first == 0xff || first == 0xfe) {
      in_->sbumpc();
      is_utf16_ = in_->sgetc() == (first ^ 1);
      is_little_endian_ = first == 0xff;
      if (is_utf16_) {
        in_->sbumpc();
      } else {
        line_ += static_cast<char>(first);
      }
    }
  }

  /// Nothing at the end of the input. A line over the limit is cut off just past it.
  std::optional<std::string> next() {
    int unit = next_unit();
    for (; unit != kEnd && unit != '\n'; unit = next_unit()) {
      if (line_.size() > kMaxQueryBytes) {
        continue;
      }
      // The parser would take a NUL for the end. Other text is valid only in a string, where it may be escaped.
      if (unit == 0 || (is_utf16_ && unit >= 0x80)) {
        line_ += fmt::format("\\u{:04x}", unit);
      } else {
        line_ += static_cast<char>(unit);
      }
    }
    return unit == kEnd && line_.empty() ? std::nullopt : std::optional(std::exchange(line_, {}));
  }

 private:
  static constexpr int kEnd = std::char_traits<char>::eof();

  int next_unit() {
    const int first = in_->sbumpc();
    if (!is_utf16_ || first == kEnd) {
      return first;
    }
    const int second = in_->sbumpc();
    if (second == kEnd) {
      return kEnd;
    }
    return is_little_endian_ ? second * 256 + first : first * 256 + second;
  }

  std::streambuf* in_;
  bool is_utf16_ = false;
  bool is_little_endian_ = false;
  std::string line_;
};

/// Any line may start with a byte order mark, since files get joined.
bool is_blank_line(std::string_view line) {
  constexpr std::string_view kMark = "\xef\xbb\xbf";
  return line.size() <= kMaxQueryBytes &&
         line.find_first_not_of(" \t\r", line.starts_with(kMark) ? kMark.size() : 0) == std::string_view::npos;
}

std::string reply_to_line(const std::string& line, std::int64_t number, const World& world,
                          const Names& names) {
  Json head = Json::object();
  try {
    if (line.size() > kMaxQueryBytes) {
      throw InputError(fmt::format("the line is over the limit of {} MiB", kMaxQueryBytes >> 20U));
    }
    Json request = object_in(line, "line");
    head = take_id(request);
    const Query query =
        query_in(request, [&](std::string text) { return names.read_query(std::move(text), ""); });
    return answer_line(head, answer_of(world, query));
  } catch (const InputError& error) {
    head.update({{"status", "error"}, {"error", "bad_request"}, {"message", error.what()}, {"line", number}});
    return json_text(head);
  }
}

}  // namespace

void answer_query_lines(std::istream& in, const World& world, const Names& names,
                        const std::function<void(std::string_view)>& write) {
  JsonLineReader reader(in);
  for (std::int64_t number = 1; const std::optional<std::string> line = reader.next(); ++number) {
    if (!is_blank_line(*line)) {
      write(reply_to_line(*line, number, world, names));
    }
  }
}

}  // namespace navsim::toolkit
