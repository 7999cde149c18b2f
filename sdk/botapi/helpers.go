package botapi

// RobotHelpers are the bot's own calls that take more than one request, or none.
var RobotHelpers = []Helper{
	{"run", "run()", "The main routine, started afresh in each round. If it returns, handlers still run."},
	{"onPaint", "onPaint(graphics)", "Runs once a tick, after the other handlers. It may not make a blocking call."},
	{"graphics", "graphics", "Paints from anywhere in the bot."},
	{
		"addCustomEvent",
		"addCustomEvent(condition)",
		"AdvancedRobot: has the condition tested on each tick of this round, " +
			"raising a CustomEvent whenever it holds. " +
			"A condition has a name, a priority (80 by default) and a test, which may not make a blocking call. Up to 64.",
	},
	{"removeCustomEvent", "removeCustomEvent(condition)", "AdvancedRobot: stops testing the condition."},
	{"allEvents", "allEvents", "AdvancedRobot: the events that are queued and not yet handled. " +
		"Each type that has a list of its own is named with its event below."},
	{"teammates", "teammates", "TeamRobot: the names of the other members of the team, dead ones too."},
}

// Functions belong to no class, so that a bot can call them as it loads.
var Functions = []Helper{
	{"readData", "readData(path)", "Returns the bytes of one of the bot's data files."},
	{"readText", "readText(path)", "Returns one of the bot's data files as UTF-8 text."},
}

// RulesConstants are the numbers of Robocode's Rules class.
var RulesConstants = []Constant{
	{"ACCELERATION", 1, "The speed that a tank gains in a tick."},
	{"DECELERATION", 2, "The speed that a tank loses in a tick of braking."},
	{"MAX_VELOCITY", 8, "Top speed, in units a tick."},
	{"RADAR_SCAN_RADIUS", 1200, "How far the radar sees."},
	{"MIN_BULLET_POWER", 0.1, "The weakest shot."},
	{"MAX_BULLET_POWER", 3, "The strongest shot."},
	{"MAX_TURN_RATE", 10, "The body's turn in a tick at rest, in degrees."},
	{"MAX_TURN_RATE_RADIANS", 0.17453292519943295, "The same in radians."},
	{"GUN_TURN_RATE", 20, "The gun's turn in a tick, in degrees."},
	{"GUN_TURN_RATE_RADIANS", 0.3490658503988659, "The same in radians."},
	{"RADAR_TURN_RATE", 45, "The radar's turn in a tick, in degrees."},
	{"RADAR_TURN_RATE_RADIANS", 0.7853981633974483, "The same in radians."},
	{"ROBOT_HIT_DAMAGE", 0.6, "The energy that a collision costs each tank."},
	{"ROBOT_HIT_BONUS", 1.2, "The points for a ram."},
}

// RulesFunctions are the formulas of Robocode's Rules class.
var RulesFunctions = []Helper{
	{"getTurnRate", "getTurnRate(velocity)", "The body's turn in a tick, in degrees: 10 - 0.75 × abs(velocity)."},
	{"getTurnRateRadians", "getTurnRateRadians(velocity)", "The same in radians."},
	{
		"getWallHitDamage",
		"getWallHitDamage(velocity)",
		"What a wall costs an AdvancedRobot: max(abs(velocity) / 2 - 1, 0).",
	},
	{"getBulletDamage", "getBulletDamage(power)", "4 × power, plus 2 × (power - 1) above 1."},
	{"getBulletHitBonus", "getBulletHitBonus(power)", "The energy that a hit returns: 3 × power."},
	{"getBulletSpeed", "getBulletSpeed(power)", "20 - 3 × power, with power held between 0.1 and 3."},
	{"getGunHeat", "getGunHeat(power)", "The heat that a shot adds: 1 + power / 5."},
}

// UtilsFunctions are those of Robocode's Utils class. As there, the short names take radians.
var UtilsFunctions = []Helper{
	{"normalAbsoluteAngle", "normalAbsoluteAngle(radians)", "The same direction, from 0 to 2π."},
	{"normalAbsoluteAngleDegrees", "normalAbsoluteAngleDegrees(degrees)", "The same direction, from 0° to 360°."},
	{
		"normalRelativeAngle",
		"normalRelativeAngle(radians)",
		"The shortest turn to the same direction, from -π to below π.",
	},
	{
		"normalRelativeAngleDegrees",
		"normalRelativeAngleDegrees(degrees)",
		"The shortest turn to the same direction, from -180° to below 180°.",
	},
	{
		"normalNearAbsoluteAngle",
		"normalNearAbsoluteAngle(radians)",
		"Like normalAbsoluteAngle, and exactly up, right, down or left if it is near one of them.",
	},
	{"normalNearAbsoluteAngleDegrees", "normalNearAbsoluteAngleDegrees(degrees)", "The same in degrees."},
	{"isNear", "isNear(a, b)", "Says whether two numbers differ by less than 0.00001."},
}
