#include "replay/files.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <xxhash.h>

#include <navsim/replay.hpp>

#include "formats/text.hpp"
#include "replay/pack.hpp"

namespace navsim {
namespace {

constexpr std::size_t kHeadBytes = 2 * kWordBytes;

std::string read_bytes(std::istream& in, std::size_t count) {
  std::string bytes(count, '\0');
  in.read(bytes.data(), std::ssize(bytes));
  bytes.resize(in.gcount());
  return bytes;
}

/// The content must reach the disk before the rename, or a power cut could leave an empty file under the name.
bool flush_to_disk(const std::filesystem::path& file) {
#ifdef _WIN32
  const int descriptor = _wopen(file.c_str(), O_WRONLY);
  const bool flushed = descriptor >= 0 && _commit(descriptor) == 0;
#else
  const int descriptor = open(file.c_str(), O_WRONLY | O_CLOEXEC);
  const bool flushed = descriptor >= 0 && fsync(descriptor) == 0;
#endif
  return descriptor >= 0 && close(descriptor) == 0 && flushed;
}

}  // namespace

AtomicFile::AtomicFile(std::filesystem::path file) : file_(std::move(file)) {
  static std::atomic<unsigned> drafts = 0;
  std::error_code error;
  if (std::filesystem::is_regular_file(file_, error) && std::filesystem::is_symlink(file_, error)) {
    file_ = std::filesystem::canonical(file_);
  }
  // A device or a pipe is written directly, since a rename would replace it with a regular file.
  if (std::filesystem::is_regular_file(file_, error) || !std::filesystem::exists(file_, error)) {
    if (file_.has_parent_path() && !std::filesystem::create_directories(file_.parent_path(), error) && error) {
      fail_in(file_, "cannot make its folder: " + error.message());
    }
    draft_ = file_.parent_path() / fmt::format(".{}.{}-{}.tmp", file_.filename().string(), getpid(), drafts++);
  }
  stream_ = std::make_unique<std::ofstream>(draft_.empty() ? file_ : draft_, std::ios::binary);
  throw_if_failed();
}

AtomicFile::~AtomicFile() {
  std::error_code ignored;
  std::filesystem::remove(draft_, ignored);
}

std::ostream& AtomicFile::stream() { return *stream_; }

void AtomicFile::throw_if_failed() const {
  if (stream_->fail()) {
    fail_to("write it", file_);
  }
}

void AtomicFile::commit() {
  stream_->close();
  throw_if_failed();
  if (draft_.empty()) {
    return;
  }
  if (!flush_to_disk(draft_)) {
    fail_to("write it", file_);
  }
  std::error_code error;
  std::filesystem::rename(draft_, file_, error);
  if (error) {
    fail_in(file_, "cannot write it: " + error.message());
  }
  draft_.clear();
}

void write_file(const std::filesystem::path& file, std::string_view content) {
  AtomicFile out(file);
  out.stream() << content;
  out.commit();
}

Checksum::Checksum() : state_(XXH3_createState(), XXH3_freeState) { XXH3_64bits_reset(state_.get()); }
void Checksum::add(std::string_view bytes) { XXH3_64bits_update(state_.get(), bytes.data(), bytes.size()); }
std::uint64_t Checksum::value() const { return XXH3_64bits_digest(state_.get()); }

void append_word(std::string& out, std::uint64_t word) {
  for (std::size_t byte = 0; byte < kWordBytes; ++byte) {
    out += static_cast<char>(word >> (8 * byte));
  }
}

std::uint64_t word_at(std::string_view bytes, std::size_t index) {
  require(bytes.size() / kWordBytes > index);
  std::uint64_t word = 0;
  for (std::size_t byte = 0; byte < kWordBytes; ++byte) {
    word |= std::uint64_t{static_cast<unsigned char>(bytes[index * kWordBytes + byte])} << (8 * byte);
  }
  return word;
}

SealedWriter::SealedWriter(std::ostream& out, const Format& format) : out_(&out) {
  std::string head(format.magic);
  append_word(head, format.version);
  write(head);
}

void SealedWriter::write(std::string_view bytes) {
  checksum_.add(bytes);
  *out_ << bytes;
}

void SealedWriter::seal() {
  std::string tail;
  append_word(tail, checksum_.value());
  *out_ << tail;
}

SealedReader::SealedReader(std::istream& in, const std::filesystem::path& name, const Format& format)
    : in_(&in) {
  constexpr std::uint64_t kChunk = 1U << 16U;
  const std::int64_t length = in.seekg(0, std::ios::end).tellg();
  const std::string head = read_bytes(in.seekg(0), kHeadBytes);
  if (!head.starts_with(format.magic)) {
    fail_in(name, fmt::format("this is not a navsim {}, or its start is damaged", format.noun));
  }
  if (head.size() < kHeadBytes || std::cmp_less(length, kHeadBytes + kWordBytes)) {
    fail_in(name, fmt::format("the {} is cut short", format.noun));
  }
  if (word_at(head, 1) != format.version) {
    fail_in(name, fmt::format("the {} has format version {}, and this navsim reads version {}; it is newer, or "
                              "damaged",
                              format.noun, word_at(head, 1), format.version));
  }
  size_ = length - kHeadBytes - kWordBytes;
  Checksum checksum;
  checksum.add(head);
  for (std::uint64_t done = 0; done < size_; done += kChunk) {
    checksum.add(read_bytes(in, std::min(kChunk, size_ - done)));
  }
  const std::string tail = read_bytes(in, kWordBytes);
  if (tail.size() != kWordBytes || word_at(tail, 0) != checksum.value()) {
    fail_in(name, fmt::format("the {} is cut short or altered: its checksum is wrong", format.noun));
  }
}

std::string SealedReader::read(std::uint64_t offset, std::uint64_t count) const {
  require(offset <= size_ && count <= size_ - offset);
  std::string bytes = read_bytes(in_->seekg(static_cast<std::streamoff>(kHeadBytes + offset)), count);
  require(bytes.size() == count);
  return bytes;
}

std::string head_of(const std::filesystem::path& file) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) {
    return "";
  }
  std::ifstream in(file, std::ios::binary);
  return read_bytes(in, kHeadBytes);
}

std::ifstream open_to_read(const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  in.peek();
  if (in.fail()) {
    fail_to("read it", file);
  }
  in.clear();
  return in;
}

std::fstream open_scratch() {
  std::string name = (std::filesystem::temp_directory_path() / "navsim-XXXXXX").string();
  const int descriptor = mkstemp(name.data());
  if (descriptor < 0) {
    fail_to("make a scratch file", name);
  }
  std::fstream scratch(name, std::ios::binary | std::ios::in | std::ios::out);
  close(descriptor);
  std::filesystem::remove(name);
  return scratch;
}

void rewind_scratch(std::fstream& scratch) {
  if (!scratch.flush() || !scratch.seekg(0)) {
    fail_to("write a scratch file", std::filesystem::temp_directory_path());
  }
}

}  // namespace navsim
