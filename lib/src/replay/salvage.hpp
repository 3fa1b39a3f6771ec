// What is whole of a trace that was cut short.
#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <vector>

#include <navsim/desync.hpp>

namespace navsim {

/// Whether the file starts as a trace does, and lacks its end. A trace that is whole but altered is not cut.
[[nodiscard]] bool is_cut_trace(const std::filesystem::path& file);

struct SalvagedTrace {
  std::unique_ptr<std::fstream> mended;  ///< What `reader` reads.
  std::unique_ptr<TraceReader> reader;   ///< Null if no frame is whole.
  Tick last_frame = -1;                  ///< The reader must not go past it.
  /// At least one. A block starts with its digests, so they may go on after `last_frame`.
  std::vector<FlightRecording::Digest> digests;
  std::int32_t tick_rate = 0;
};

/// Throws InputError if nothing is whole.
[[nodiscard]] SalvagedTrace salvage_trace(const std::filesystem::path& file);

}  // namespace navsim
