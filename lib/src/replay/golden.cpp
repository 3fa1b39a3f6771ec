#include "replay/golden.hpp"

#include <array>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text.hpp"

namespace navsim {
namespace {

constexpr std::string_view kGoldenMagic = "navsim-golden";
constexpr Tick kDigestsInLine = 5;
constexpr int kDecimal = 10;
constexpr int kHex = 16;

Tick digest_count(const GoldenHead& head) { return (head.ticks + head.every - 1) / head.every + 1; }
Tick tick_of_digest(const GoldenHead& head, Tick index) { return std::min(index * head.every, head.ticks); }

}  // namespace

void GoldenWriter::add(std::uint64_t digest) { digests_ << to_hex(digest) << '\n'; }

void GoldenWriter::write(std::ostream& out, const GoldenHead& head) {
  Checksum checksum;
  const auto put = [&](const std::string& lines) {
    checksum.add(lines);
    out << lines;
  };
  put(fmt::format("{} {}\nengine {}\nfingerprint {}\nticks {}\ndigest {}\n", kGoldenMagic, kGoldenVersion,
                  head.engine_revision, to_hex(head.fingerprint), head.ticks, to_hex(head.last_digest)));
  for (const auto& [event, count] : head.counts) {
    put(fmt::format("count {} {}\n", event, count));
  }
  for (const Metric& metric : kMetrics) {
    if (const std::optional<double> value = head.metrics.value_or(Metrics{}).*metric.value) {
      put(fmt::format("metric {} {}\n", metric.name, *value));
    }
  }
  put(head.every > 1 ? fmt::format("every {}\ndigests\n", head.every) : "digests\n");
  rewind_scratch(digests_);
  for (Tick index = 0; index < digest_count(head); index += kDigestsInLine) {
    std::string line = std::to_string(tick_of_digest(head, index));
    std::string digest;
    for (Tick i = 0; i < kDigestsInLine && std::getline(digests_, digest); ++i) {
      line += ' ' + digest;
    }
    put(line + '\n');
  }
  out << fmt::format("checksum {}\n", to_hex(checksum.value()));
}

GoldenReader::GoldenReader(std::istream& in, std::filesystem::path name) : in_(&in), name_(std::move(name)) {
  read_head();
  while (digests_read_ < digest_count(head_)) {
    next_digest();
  }
  const std::uint64_t stated = read_entry("checksum", kHex);
  if (stated != checksum_.value() || !(in >> std::ws).eof()) {
    fail("the checksum is wrong");
  }
  in.clear();
  in.seekg(0);
  line_number_ = 0;
  digests_read_ = 0;
  read_head();
}

void GoldenReader::fail(std::string_view what) const {
  fail_at(name_, line_number_, 1,
          fmt::format("{}: the golden is cut short or altered; restore it, or record it again with --update",
                      what));
}

void GoldenReader::read_line() {
  if (!words_.empty()) {
    checksum_.add(fmt::format("{}\n", fmt::join(words_, " ")));
  }
  words_.clear();
  std::array<char, 256> line{};
  while (words_.empty()) {
    ++line_number_;
    if (!in_->getline(line.data(), line.size())) {
      fail(in_->eof() ? "the file ends early" : "this is no line of a golden");
    }
    const std::vector<std::string_view> words = split_words(without_bom(line.data()));
    words_.assign(words.begin(), words.end());
  }
}

std::uint64_t GoldenReader::number(std::size_t word, int base) const {
  const std::string_view text = word < words_.size() ? words_[word] : std::string_view("");
  std::uint64_t value = 0;
  const char* const end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value, base);
  if (error != std::errc{} || stop != end) {
    fail("a number is missing");
  }
  return value;
}

std::uint64_t GoldenReader::read_entry(std::string_view key, int base) {
  read_line();
  if (words_.front() != key || words_.size() != 2) {
    fail(fmt::format("expected `{}`", key));
  }
  return number(1, base);
}

void GoldenReader::read_head() {
  constexpr std::size_t kMostCounts = 1000;
  if (const std::uint64_t version = read_entry(kGoldenMagic, kDecimal);
      version < 1 || version > kGoldenVersion) {
    fail_at(
        name_, line_number_, 1,
        fmt::format("the golden has format version {}, and this navsim reads up to version {}; upgrade navsim",
                    version, kGoldenVersion));
  }
  head_.engine_revision = read_entry("engine", kDecimal);
  head_.fingerprint = read_entry("fingerprint", kHex);
  head_.ticks = static_cast<Tick>(std::min<std::uint64_t>(read_entry("ticks", kDecimal), kMaxTicks));
  head_.last_digest = read_entry("digest", kHex);
  for (read_line(); words_.front() == "count" && head_.counts.size() < kMostCounts; read_line()) {
    const auto count = static_cast<std::int64_t>(number(2, kDecimal));
    head_.counts[words_[1]] = count;
  }
  for (; words_.front() == "metric"; read_line()) {
    read_metric();
  }
  if (words_.front() == "every") {
    head_.every = static_cast<Tick>(std::clamp<std::uint64_t>(number(1, kDecimal), 1, kMaxTicks));
    read_line();
  }
  if (words_.front() != "digests") {
    fail("expected `digests`");
  }
}

void GoldenReader::read_metric() {
  const std::optional<double> value = words_.size() == 3 ? parse_number(words_[2]) : std::nullopt;
  if (!value) {
    fail("a number is missing");
  }
  head_.metrics = head_.metrics.value_or(Metrics{});
  if (const Metric* const metric = find_metric(words_[1])) {  // A later release may know more.
    (*head_.metrics).*metric->value = value;
  }
}

std::uint64_t GoldenReader::next_digest() {
  const Tick place = digests_read_ % kDigestsInLine;
  if (place == 0) {
    read_line();
    if (const Tick tick = tick_of_digest(head_, digests_read_); std::cmp_not_equal(number(0, kDecimal), tick)) {
      fail(fmt::format("expected tick {}", tick));
    }
  }
  ++digests_read_;
  return number(1 + place, kHex);
}

}  // namespace navsim
