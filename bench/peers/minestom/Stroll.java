import java.util.concurrent.ThreadLocalRandom;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.ai.GoalSelector;
import net.minestom.server.entity.pathfinding.PPath;

/**
 * Vanilla's stroll, on Minestom's own search for a path. Its RandomStrollGoal would be unfair to it:
 * that keeps a cube of goals for each mob, aims into the ground too, and starts all mobs in one tick.
 */
final class Stroll extends GoalSelector {
  private static final int MEAN_PAUSE_TICKS = 120;
  private static final int RANGE = 10;
  private static final double NEAR_ENOUGH = 1;
  // Limits to the search. The defaults are for long chases, and size its tables.
  private static final double LONGEST_PATH = 16;
  private static final double LONGEST_DETOUR = 4;

  private final int halfPen;

  Stroll(EntityCreature mob, int halfPen) {
    super(mob);
    this.halfPen = halfPen;
  }

  @Override
  public boolean shouldStart() {
    return ThreadLocalRandom.current().nextInt(MEAN_PAUSE_TICKS) == 0;
  }

  @Override
  public void start() {
    var feet = entityCreature.getPosition();
    Vec goal = new Vec(near(feet.blockX()), feet.y(), near(feet.blockZ()));
    entityCreature.getNavigator().setPathTo(goal, NEAR_ENOUGH, LONGEST_PATH, LONGEST_DETOUR, null);
  }

  @Override
  public void tick(long time) {}

  @Override
  public boolean shouldEnd() {
    return entityCreature.getNavigator().getState() != PPath.State.FOLLOWING;
  }

  @Override
  public void end() {
    entityCreature.getNavigator().reset();
  }

  /** Within the pen, as the search for a goal that cannot be reached is the longest. */
  private double near(int block) {
    int wanted = block + ThreadLocalRandom.current().nextInt(-RANGE, RANGE + 1);
    return Math.clamp(wanted, -halfPen, halfPen - 1) + 0.5;
  }
}
