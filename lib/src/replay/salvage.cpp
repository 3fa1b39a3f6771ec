// Copies the whole streams of a cut trace into a sealed scratch file, which the ordinary reader then reads.
#include "replay/salvage.hpp"

#include <algorithm>

#include <zstd.h>

#include "formats/text.hpp"
#include "replay/trace_format.hpp"

namespace navsim {
namespace {

/// Reads a file from its start, and gives what there is where it ends.
class CutFile {
 public:
  explicit CutFile(const std::filesystem::path& file)
      : in_(open_to_read(file)), left_(std::max<std::streamoff>(in_.seekg(0, std::ios::end).tellg(), 0)) {
    in_.seekg(0);
  }

  [[nodiscard]] std::uint64_t left() const { return left_; }
  std::string take(std::uint64_t count) {
    std::string bytes(std::min(count, left_), '\0');
    in_.read(bytes.data(), std::ssize(bytes));
    left_ -= bytes.size();
    return bytes;
  }
  /// Zero if it is not whole.
  std::uint64_t word() {
    const std::string bytes = take(kWordBytes);
    return bytes.size() == kWordBytes ? word_at(bytes, 0) : 0;
  }
  /// Whether the magic and the version are a trace's, as far as they go.
  bool take_head() {
    std::string head(kTraceFormat.magic);
    append_word(head, kTraceFormat.version);
    return head.starts_with(take(head.size()));
  }

 private:
  std::ifstream in_;
  std::uint64_t left_;
};

/// A block's streams. Those that the cut took, wholly or in part, are empty.
std::vector<std::string_view> whole_streams(std::string_view body, std::size_t count) {
  std::vector<std::string_view> streams(count);
  try {
    Unpacker in(body);
    std::ranges::generate(streams, [&] { return in.take(in.number()); });
  } catch (const Damaged&) {  // NOLINT(bugprone-empty-catch): this is where it was cut.
  }
  return streams;
}

void copy_blocks(CutFile& in, const TraceHeader& header, SealedWriter& out,
                 std::vector<FlightRecording::Digest>& digests) {
  const std::size_t count =
      kFirstPlaneStream + TableCoder(header.npcs).streams() + TableCoder(header.bugs).streams();
  for (Tick tick = header.first_tick;;) {
    const std::uint64_t size = in.word();
    const std::uint64_t ticks = in.word();
    const std::uint64_t last_digest = in.word();
    const std::string body = in.take(size);
    const std::vector<std::string_view> streams = whole_streams(body, count);
    const std::string_view packed = streams[kDigestStream];
    std::string words(std::min<std::uint64_t>(ticks, kMostTicksInBlock) * kWordBytes, '\0');
    if (words.empty() ||
        ZSTD_decompress(words.data(), words.size(), packed.data(), packed.size()) != words.size() ||
        word_at(words, ticks - 1) != last_digest) {
      return;
    }
    for (std::size_t i = 0; i < ticks; ++i) {
      digests.push_back({tick++, word_at(words, i)});
    }
    Packer whole;
    std::ranges::for_each(streams, [&](std::string_view stream) { whole.code(stream); });
    std::string head;
    for (const std::uint64_t word : {std::uint64_t{whole.bytes().size()}, ticks, last_digest}) {
      append_word(head, word);
    }
    out.write(head);
    out.write(whole.bytes());
  }
}

/// A frame that needs a stream which was lost cannot be decoded.
void find_last_frame(SalvagedTrace& trace, const std::filesystem::path& file) {
  try {
    TraceReader reader(*trace.mended, file);
    do {
      trace.last_frame = reader.frame().tick;
    } while (reader.next());
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the frames before it are whole.
  }
}

}  // namespace

bool is_cut_trace(const std::filesystem::path& file) {
  CutFile in(file);
  if (!in.take_head()) {
    return false;
  }
  in.take(in.word());
  while (in.left() > kWordBytes) {
    in.take(in.word() + (kBlockWords - 1) * kWordBytes);
  }
  // One word after the last block is the checksum, unless it is small enough to be the next block's size.
  return in.word() < std::uint64_t{1} << 32U;
}

SalvagedTrace salvage_trace(const std::filesystem::path& file) {
  SalvagedTrace trace{
      .mended = std::make_unique<std::fstream>(open_scratch()), .reader = nullptr, .digests = {}};
  try {
    CutFile in(file);
    in.take_head();
    const std::string packed = in.take(in.word());
    TraceHeader header;
    Unpacker(packed).all(header);
    require(header.first_tick >= 0 && header.first_tick <= kMaxTicks);
    trace.tick_rate = header.tick_rate;
    SealedWriter out(*trace.mended, kTraceFormat);
    std::string size;
    append_word(size, packed.size());
    out.write(size + packed);
    copy_blocks(in, header, out, trace.digests);
    out.seal();
  } catch (const Damaged&) {  // NOLINT(bugprone-empty-catch): it is refused below.
  }
  if (trace.digests.empty()) {
    fail_in(file, "the trace is cut short before its first ticks are whole, so nothing can be salvaged");
  }
  rewind_scratch(*trace.mended);
  find_last_frame(trace, file);
  if (trace.last_frame >= 0) {
    trace.reader = std::make_unique<TraceReader>(*trace.mended, file);
  }
  return trace;
}

}  // namespace navsim
