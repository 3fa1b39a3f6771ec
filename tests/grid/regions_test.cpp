#include "grid/regions.hpp"

#include <map>

#include <gtest/gtest.h>

#include "math/random.hpp"

namespace navsim {
namespace {

/// Whether both part the members in the same way, whatever their labels.
bool same_parts(const Lattice& lattice, const BitString& members, const Regions& one, const Regions& other) {
  std::map<Regions::Label, Regions::Label> forward;
  std::map<Regions::Label, Regions::Label> backward;
  for (Site site = 0; site < lattice.size(); ++site) {
    if (members.test(site) &&
        (forward.emplace(one.label(site), other.label(site)).first->second != other.label(site) ||
         backward.emplace(other.label(site), one.label(site)).first->second != one.label(site))) {
      return false;
    }
  }
  return true;
}

TEST(Regions, SplitAndJoinAsIfLabelledAfresh) {
  const Lattice lattice(Grid(open_map(13, 9), {}));
  BitString members(lattice.size());
  Regions regions(lattice, members);
  Random random(1, 0, 0, Purpose::kWander);
  for (int edit = 0; edit < 4000; ++edit) {
    const Site site = lattice.site({random.between(0, 12), random.between(0, 8)});
    if (const bool member = random.below(100) < 62; member != members.test(site)) {
      members.set(site, member);
      member ? regions.add(site) : regions.remove(site);
      ASSERT_TRUE(same_parts(lattice, members, regions, Regions(lattice, members))) << "edit " << edit;
    }
  }
}

}  // namespace
}  // namespace navsim
