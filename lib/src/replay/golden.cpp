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
  put("digests\n");
  rewind_scratch(digests_);
  for (Tick tick = 0; tick <= head.ticks; tick += kDigestsInLine) {
    std::string line = std::to_string(tick);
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
  for (Tick tick = 0; tick <= head_.ticks; ++tick) {
    next_digest();
  }
  const std::uint64_t stated = read_entry("checksum", kHex);
  if (stated != checksum_.value() || !(in >> std::ws).eof()) {
    fail("the checksum is wrong");
  }
  in.clear();
  in.seekg(0);
  line_number_ = 0;
  next_tick_ = 0;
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
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base);
  if (error != std::errc{} || end != text.end()) {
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
  if (const std::uint64_t version = read_entry(kGoldenMagic, kDecimal); version != kGoldenVersion) {
    fail_at(name_, line_number_, 1,
            fmt::format("the golden has format version {}, and this navsim reads version {}; upgrade navsim",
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
  if (words_.front() != "digests") {
    fail("expected `digests`");
  }
}

std::uint64_t GoldenReader::next_digest() {
  const Tick place = next_tick_ % kDigestsInLine;
  if (place == 0) {
    read_line();
    if (std::cmp_not_equal(number(0, kDecimal), next_tick_)) {
      fail(fmt::format("expected tick {}", next_tick_));
    }
  }
  ++next_tick_;
  return number(1 + place, kHex);
}

}  // namespace navsim
