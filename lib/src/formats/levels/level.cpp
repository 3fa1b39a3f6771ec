#include "formats/levels/level.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <navsim/types.hpp>

#include "formats/text.hpp"

namespace navsim::levels {

const Traits* Traits::find(const std::function<bool(const Traits&)>& test) const {
  if (test(*this)) {
    return this;
  }
  for (const SharedTraits& other : inherited) {
    if (test(*other)) {
      return other.get();
    }
  }
  return nullptr;
}

std::string path_text(const LayerPath& path) {
  std::string text;
  for (const std::string& name : path) {
    text += &name == path.data() ? name : '/' + name;
  }
  return text;
}

bool is_within(const LayerPath& path, std::string_view name) {
  // A layer's own name may have a `/` in it, so `name` cannot be split first.
  for (std::size_t first = 0; first < path.size(); ++first) {
    std::string_view rest = name;
    for (std::size_t i = first; i < path.size() && rest.starts_with(path[i]); ++i) {
      rest.remove_prefix(path[i].size());
      if (rest.empty()) {
        return true;
      }
      if (!rest.starts_with('/')) {
        break;
      }
      rest.remove_prefix(1);
    }
  }
  return false;
}

std::string listed(std::size_t count, const std::function<std::string(std::size_t)>& item) {
  constexpr std::size_t kMostListed = 40;
  std::string text = count == 0 ? "none" : "";
  for (std::size_t i = 0; i < std::min(count, kMostListed); ++i) {
    text += (i == 0 ? "" : ", ") + item(i);
  }
  return count > kMostListed ? fmt::format("{} and {} more", text, count - kMostListed) : text;
}

void check_size(const std::filesystem::path& file, double width, double height) {
  if (width > kMaxMapSide || height > kMaxMapSide || width * height > kMaxMapCells) {
    fail_in(file, fmt::format("a map of {} x {} cells is over the limit of {} a side and {} in all", width,
                              height, kMaxMapSide, kMaxMapCells));
  }
}

}  // namespace navsim::levels
