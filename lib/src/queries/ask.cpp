// Passes a query of any kind to its own method.
#include <navsim/world.hpp>

namespace navsim {
namespace {

struct QueryDispatch {
  const World& world;

  Answer operator()(const RaycastQuery& query) const { return world.raycast(query); }
  Answer operator()(const WalkQuery& query) const { return world.path(query); }
  Answer operator()(const ReachableQuery& query) const { return world.reachable(query); }
  Answer operator()(const NearestQuery& query) const { return world.nearest(query); }
  Answer operator()(const BuildQuery& query) const { return world.can_build(query); }
  Answer operator()(const CircleQuery& query) const { return world.in_circle(query); }
  Answer operator()(const BoxQuery& query) const { return world.in_box(query); }
};

}  // namespace

Answer World::ask(const Query& query) const { return std::visit(QueryDispatch{*this}, query); }

}  // namespace navsim
