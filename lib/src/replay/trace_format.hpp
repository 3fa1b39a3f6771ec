// What the trace writer and reader agree on. docs/formats.md has the layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <navsim/replay.hpp>

#include "replay/files.hpp"
#include "replay/table_coder.hpp"

namespace navsim {

inline constexpr Format kTraceFormat{.magic = "NAVTRACE", .version = kTraceVersion, .noun = "trace"};

struct TraceHeader {
  std::string name{};
  std::uint32_t engine_revision = kEngineRevision;
  std::int32_t tick_rate = 0;
  Tick first_tick = 0;
  TableSchema npcs{};
  TableSchema bugs{};

  static void fields(auto& self, auto& visit) {
    visit(self.name, Field("name"));
    visit(self.engine_revision, Field("engine_revision"));
    visit(self.tick_rate, Field("tick_rate"));
    visit(self.first_tick, Field("first_tick"));
    visit(self.npcs, Field("npcs"));
    visit(self.bugs, Field("bugs"));
  }
};

/// A block starts with these words.
enum BlockWord : std::uint8_t { kBlockBytes, kBlockTicks, kBlockLastDigest, kBlockWords };
/// Then come its streams, each compressed alone: these, and the byte planes of NPCs and of bugs.
enum BlockStream : std::uint8_t {
  kDigestStream,
  kShapeStream,
  kSceneryStream,
  kEventStream,
  kFirstPlaneStream
};

inline constexpr Tick kMostTicksInBlock = 1024;

}  // namespace navsim
