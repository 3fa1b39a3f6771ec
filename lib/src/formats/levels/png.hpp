// Decodes a PNG picture of any colour type and depth.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace navsim::levels {

struct Pixel {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 0;

  /// 0xRRGGBB.
  [[nodiscard]] std::uint32_t colour() const {
    return std::uint32_t{red} << 16U | std::uint32_t{green} << 8U | blue;
  }
  [[nodiscard]] bool is_drawn() const { return alpha >= 128; }
  /// By its luma, with the weights of ITU-R BT.601.
  [[nodiscard]] bool is_dark() const { return 299 * red + 587 * green + 114 * blue < 128'000; }
};

struct Picture {
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::vector<Pixel> pixels{};
};

/// The colours are those in the file, as a paint program shows them: no gamma or profile is applied.
/// Throws InputError.
[[nodiscard]] Picture read_png(const std::filesystem::path& file);

}  // namespace navsim::levels
