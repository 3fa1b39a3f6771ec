#include "bugs/cooperative/survey.hpp"

#include <algorithm>

namespace navsim {

bool Survey::advance(const FlowMap& map, std::int64_t share) {
  // A survey earns this many ticks of rest for each that it works, so that searches mostly have all landmarks.
  constexpr std::int64_t kRestEarned = 4;
  if (!landmarks_ && open_ != BitString()) {
    landmarks_.emplace(map.lattice(), open_);
    landmarks_.edit().advance_to(work_);
  }
  if (!landmarks_ || (landmarks_->is_complete() && rest_ == 0 && !is_of(map))) {
    open_ = map.open();
    work_ = 0;
    landmarks_.reset();
    landmarks_.emplace(map.lattice(), open_);
  }
  if (landmarks_->is_complete()) {
    rest_ = std::max<std::int64_t>(rest_ - 1, 0);
    return false;
  }
  const bool had_regions = landmarks_->has_regions();
  landmarks_.edit().advance_to(work_ += share);
  rest_ += landmarks_->is_complete() ? 0 : kRestEarned;
  return !had_regions && landmarks_->has_regions();
}

bool Survey::is_valid(const Lattice& lattice) const {
  if (work_ < 0 || work_ > kMaxTicks || rest_ < 0 || rest_ > kMaxTicks) {
    return false;
  }
  if (open_ == BitString()) {
    return true;
  }
  // A flood must not run off either end of the lattice.
  const Site margin = std::min(lattice.stride() + 1, lattice.size());
  bool has_margins = open_.has_size(lattice.size());
  for (Site site = 0; has_margins && site < margin; ++site) {
    has_margins = !open_.test(site) && !open_.test(lattice.size() - 1 - site);
  }
  return has_margins;
}

}  // namespace navsim
