#include <array>
#include <cmath>
#include <random>
#include <stdexcept>

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

#include "bench/bench.hpp"
#include "bench/peers/peers.hpp"

namespace navsim::bench {
namespace {

/// The whole square is one polygon, so that Detour spends almost no time on path search.
void lay_floor(dtNavMesh& mesh, std::int32_t side) {
  using Short = unsigned short;
  const auto far = static_cast<Short>(side);
  const auto extent = static_cast<float>(side);
  const std::array<Short, 12> vertices{0, 0, 0, 0, 0, far, far, 0, far, far, 0, 0};
  std::array<Short, 8> polygon{0, 1, 2, 3};
  std::fill(polygon.begin() + 4, polygon.end(), Short{0xffff});  // No neighbour across any edge.
  const Short walkable = 1;
  const unsigned char ground = 0;

  dtNavMeshCreateParams params{};
  params.verts = vertices.data();
  params.polys = polygon.data();
  params.polyFlags = &walkable;
  params.polyAreas = &ground;
  params.vertCount = params.nvp = 4;
  params.polyCount = 1;
  params.bmax[0] = params.bmax[2] = extent;
  params.bmax[1] = params.cs = params.ch = params.walkableClimb = 1;
  params.walkableHeight = 2;
  params.walkableRadius = 0.5F;
  unsigned char* tile = nullptr;
  int bytes = 0;
  if (!dtCreateNavMeshData(&params, &tile, &bytes) ||
      dtStatusFailed(mesh.init(tile, bytes, DT_TILE_FREE_DATA))) {
    throw std::runtime_error("Detour made no mesh");
  }
}

/// Uses the "low" avoidance quality of Detour's own demo, and agents like navsim's NPCs.
dtCrowdAgentParams set_up_avoidance(dtCrowd& crowd) {
  dtObstacleAvoidanceParams low = *crowd.getObstacleAvoidanceParams(0);
  low.velBias = 0.5F;
  low.adaptiveDivs = 5;
  low.adaptiveRings = 2;
  low.adaptiveDepth = 1;
  crowd.setObstacleAvoidanceParams(0, &low);

  dtCrowdAgentParams agent{};
  agent.radius = 0.5F;
  agent.height = 2;
  agent.maxSpeed = 3;
  agent.maxAcceleration = 8;
  agent.collisionQueryRange = 12 * agent.radius;
  agent.pathOptimizationRange = 30 * agent.radius;
  agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE;
  return agent;
}

}  // namespace

double detour_tick(std::int32_t agents, std::int32_t side) {
  constexpr int kTicks = 60;
  dtNavMesh mesh;
  lay_floor(mesh, side);
  dtCrowd crowd;
  crowd.init(agents, 0.5F, &mesh);
  const dtCrowdAgentParams params = set_up_avoidance(crowd);

  std::mt19937 dice;
  const auto spot = [&] {
    std::uniform_real_distribution<float> coordinate(1, static_cast<float>(side - 1));
    return std::array{coordinate(dice), 0.0F, coordinate(dice)};
  };
  const dtPolyRef polygon = mesh.getPolyRefBase(mesh.getTileAt(0, 0, 0));
  for (std::int32_t i = 0; i < agents; ++i) {
    crowd.requestMoveTarget(crowd.addAgent(spot().data(), &params), polygon, spot().data());
  }

  double speeds = 0;
  const auto walk = [&] {
    for (int tick = 0; tick < kTicks; ++tick) {
      crowd.update(1.0F / 60, nullptr);
      speeds = 0;
      for (std::int32_t i = 0; i < agents; ++i) {
        const dtCrowdAgent* agent = crowd.getAgent(i);
        const float east = agent->targetPos[0] - agent->npos[0];
        const float south = agent->targetPos[2] - agent->npos[2];
        if (east * east + south * south < 1) {
          crowd.requestMoveTarget(i, polygon, spot().data());
        }
        speeds += std::abs(agent->vel[0]) + std::abs(agent->vel[2]);
      }
    }
  };
  walk();
  const double seconds = seconds_of(walk);
  if (speeds < 2.0 * agents) {
    throw std::runtime_error("Detour's crowd is not walking, so its time means nothing");
  }
  return seconds / kTicks / agents;
}

}  // namespace navsim::bench
