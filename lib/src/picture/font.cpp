#include "picture/font.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iterator>
#include <vector>

#include <stb_truetype.h>
#include <utf8proc.h>

#include <navsim/scenario.hpp>

namespace navsim::toolkit {
namespace {

struct Font {
  Font() {
    std::ifstream in(NAVSIM_FONT, std::ios::binary);
    bytes.assign(std::istreambuf_iterator<char>(in), {});
    if (bytes.empty() || stbtt_InitFont(&info, bytes.data(), 0) == 0) {
      throw InputError(NAVSIM_FONT ": cannot read the font for pictures; install fonts-dejavu-core");
    }
  }

  std::vector<unsigned char> bytes;
  stbtt_fontinfo info{};
};

const stbtt_fontinfo& font() {
  static const Font loaded;
  return loaded.info;
}

struct Glyph {
  int code;
  std::size_t offset;  ///< In the text's bytes.
  double left;
  double right;
};

std::vector<Glyph> lay_out_glyphs(std::string_view text, double size) {
  const double scale = stbtt_ScaleForMappingEmToPixels(&font(), static_cast<float>(size));
  std::vector<Glyph> glyphs;
  for (std::size_t at = 0; at < text.size() && glyphs.size() <= kMaxTextLength;) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(&text[at]),
                                         static_cast<utf8proc_ssize_t>(text.size() - at), &code);
    code = length < 0 ? 0xfffd : std::max(code, 0x20);
    int advance = 0;
    stbtt_GetCodepointHMetrics(&font(), code, &advance, nullptr);
    const double left = glyphs.empty() ? 0 : glyphs.back().right;
    glyphs.push_back({code, at, left, left + advance * scale});
    at += std::max<utf8proc_ssize_t>(length, 1);
  }
  return glyphs;
}

}  // namespace

double text_width(std::string_view text, double size) {
  return text.empty() ? 0 : lay_out_glyphs(text, size).back().right;
}

std::string fitted(std::string_view text, double size, double width) {
  std::vector<Glyph> glyphs = lay_out_glyphs(text, size);
  if (glyphs.empty() || (glyphs.back().right <= width && glyphs.size() <= kMaxTextLength)) {
    return std::string(text);
  }
  while (glyphs.size() > 1 && glyphs.back().left + size > width) {
    glyphs.pop_back();
  }
  return std::string(text.substr(0, glyphs.back().offset)) + "…";
}

void rasterise_text(Point centre, std::string_view text, double size,
                    const std::function<void(int, int, double)>& cover) {
  const float scale = stbtt_ScaleForMappingEmToPixels(&font(), static_cast<float>(size));
  const double start = centre.x - text_width(text, size) / 2;
  const auto baseline = static_cast<int>(std::lround(centre.y + 0.35 * size));
  for (const Glyph& glyph : lay_out_glyphs(text, size)) {
    const double x = std::floor(start + glyph.left);
    int width = 0;
    int height = 0;
    int left = 0;
    int top = 0;
    unsigned char* const bitmap =
        stbtt_GetCodepointBitmapSubpixel(&font(), scale, scale, static_cast<float>(start + glyph.left - x), 0,
                                         glyph.code, &width, &height, &left, &top);
    for (int i = 0; i < width * height; ++i) {
      cover(static_cast<int>(x) + left + i % width, baseline + top + i / width, bitmap[i] / 255.0);
    }
    stbtt_FreeBitmap(bitmap, nullptr);
  }
}

}  // namespace navsim::toolkit
