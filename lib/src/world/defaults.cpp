// The presets and the built-in roles.
#include <navsim/settings.hpp>
#include <navsim/setup.hpp>

namespace navsim {

Settings preset_settings(Preset preset) {
  Settings settings;
  if (preset == Preset::kArcade) {
    settings.base_speed = 60;
    settings.mover = Mover::kDirect;
    settings.arrive_within = 5;
    settings.avoidance = Avoidance::kSeparation;
    settings.recovery = Recovery::kQuick;
    settings.path.algorithm = Algorithm::kAstar;
    settings.path.smoothing = Smoothing::kNone;
    settings.path.node_budget = 500;
  } else if (preset == Preset::kRts) {
    settings.path.algorithm = Algorithm::kHierarchical;
    settings.path.cost = PathCost::kTime;
    settings.path.go_near = true;
    settings.path.take_shortcuts = true;
    settings.crowd.mass_by_size = true;
    settings.stuck.teleports = false;
    settings.orders.formation = Formation::kCluster;
    settings.orders.skip_missing = true;
    settings.orders.keep_posts = true;
  }
  return settings;
}

std::vector<Role> built_in_roles() {
  return {{"warrior", 1.0}, {"scout", 1.2}, {"merchant", 0.7}, {"farmer", 0.6},
          {"priest", 0.5},  {"child", 0.4}, {"elder", 0.3}};
}

}  // namespace navsim
