// Scratch memory with an entry for each site. It comes from calloc, whose pages the system zeroes on first use,
// so a small search on a huge map pays only for the pages that it touches.
#pragma once

#include <cstdlib>
#include <memory>
#include <new>

#include "grid/lattice.hpp"

namespace navsim {

template <class Entry>
class SiteArray {
 public:
  /// Makes room for `size` sites. If the array has to grow, every entry becomes zero.
  void reserve(Site size) {
    if (size <= size_) {
      return;
    }
    // NOLINTNEXTLINE(cppcoreguidelines-no-malloc): `new` would write to every page.
    std::unique_ptr<Entry, Free> grown(static_cast<Entry*>(std::calloc(size, sizeof(Entry))));
    if (!grown) {
      throw std::bad_alloc();
    }
    entries_ = std::move(grown);
    size_ = size;
  }

  Entry& operator[](Site site) {
    NAVSIM_ASSERT(site >= 0 && site < size_);
    return entries_.get()[site];
  }
  Entry operator[](Site site) const {
    NAVSIM_ASSERT(site >= 0 && site < size_);
    return entries_.get()[site];
  }

 private:
  struct Free {
    void operator()(Entry* entries) const { std::free(entries); }  // NOLINT(cppcoreguidelines-no-malloc)
  };

  std::unique_ptr<Entry, Free> entries_;
  Site size_ = 0;
};

}  // namespace navsim
