// Delta-codes the NPCs or the bugs of a trace. Each field is stored as its change since the tick before. The
// four bytes of these changes go to separate streams (byte planes), which compress better than whole numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <navsim/views.hpp>

#include "replay/pack.hpp"

namespace navsim {

/// A trace describes its columns, so that it stays readable when the engine gains one.
struct ColumnSchema {
  std::string name{};
  std::int32_t kind = 0;
  double scale = 1;
  std::vector<std::string> choices{};
  std::optional<std::int32_t> rate{};  ///< The column that predicts this one's change: "vel.x" for "pos.x".

  static void fields(auto& self, auto& visit) {
    visit(self.name, Field("name"));
    visit(self.kind, Field("kind"));
    visit(self.scale, Field("scale"));
    visit(self.choices, Field("choices"));
    visit(self.rate, Field("rate"));
  }
};

struct TableSchema {
  std::string part{};
  std::vector<ColumnSchema> columns{};

  static void fields(auto& self, auto& visit) {
    visit(self.part, Field("part"));
    visit(self.columns, Field("columns"));
  }
};

[[nodiscard]] TableSchema schema_of(const Table& table);

/// It holds the last tick's values, which are the same in the writer's coder and in the reader's.
class TableCoder {
 public:
  static constexpr std::size_t kPlanes = 4;

  /// Throws Damaged.
  explicit TableCoder(TableSchema schema);

  [[nodiscard]] std::size_t streams() const { return kPlanes * values_.size(); }
  /// Forgets the last tick, so that the next one is a key frame.
  void forget();
  /// The ids that the last tick added; after forget(), all.
  [[nodiscard]] std::span<const std::uint32_t> newcomers() const { return newcomers_; }

  void encode(const Table& table, Packer& shapes, std::span<std::string> planes);
  /// The table points into this coder. Throws Damaged.
  [[nodiscard]] Table decode(Unpacker& shapes, std::span<Unpacker> planes);

 private:
  using Values = std::vector<std::uint32_t>;

  void realign(const Values& ids);
  void predict(std::size_t column);

  TableSchema schema_;
  std::vector<std::size_t> order_;  ///< The columns except "id", with each rate before the column it predicts.
  std::vector<std::vector<std::string_view>> choices_;
  std::vector<Values> values_;
  Values newcomers_;
  Values now_;
};

}  // namespace navsim
