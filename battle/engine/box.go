package engine

// TankSize is the side of a tank's hit box, which never rotates.
const TankSize = 36

const halfTank = TankSize / 2

type point struct{ x, y float64 }

type box struct{ left, bottom, right, top float64 }

// refreshBox moves the box to the tank. Robocode stores its corner in single precision.
func (t *Tank) refreshBox() {
	left := float64(float32(t.X - halfTank))
	bottom := float64(float32(t.Y - halfTank))
	t.box = box{left, bottom, left + TankSize, bottom + TankSize}
}

// within is false if an offset is certainly not under reach along both axes. It is a single comparison
// that is nearly always false, so it costs far less than the exact tests that it lets callers skip.
func within(dx, dy, reach float64) bool { return mul(dx, dx)+mul(dy, dy) < 2*reach*reach }

// overlaps reports whether two boxes share some area; touching edges do not count.
func (b *box) overlaps(other *box) bool {
	return other.right > b.left && other.left < b.right && other.top > b.bottom && other.bottom < b.top
}

// contains includes the left and bottom edges, and not the other two, as Java does.
func (b *box) contains(p point) bool {
	return p.x >= b.left && p.x < b.right && p.y >= b.bottom && p.y < b.top
}

const (
	beyondLeft = 1 << iota
	beyondRight
	beyondBottom
	beyondTop
)

func (b *box) sidesBeyond(p point) (sides int) {
	if p.x < b.left {
		sides = beyondLeft
	} else if p.x > b.right {
		sides = beyondRight
	}
	if p.y < b.bottom {
		sides |= beyondBottom
	} else if p.y > b.top {
		sides |= beyondTop
	}
	return sides
}

// meets reports whether a segment has a point in the closed box. It slides the segment's start
// from side to side as Java does, so that grazing contact is rounded the same way.
func (b *box) meets(p, end point) bool {
	endSides := b.sidesBeyond(end)
	if endSides == 0 {
		return true
	}
	for {
		sides := b.sidesBeyond(p)
		switch {
		case sides == 0:
			return true
		case sides&endSides != 0:
			return false
		case sides&beyondLeft != 0:
			p.x, p.y = slide(p.x, p.y, end.x, end.y, b.left)
		case sides&beyondRight != 0:
			p.x, p.y = slide(p.x, p.y, end.x, end.y, b.right)
		case sides&beyondBottom != 0:
			p.y, p.x = slide(p.y, p.x, end.y, end.x, b.bottom)
		default:
			p.y, p.x = slide(p.y, p.x, end.y, end.x, b.top)
		}
	}
}

// slide moves (u, v) towards (endU, endV) until u is at the side.
func slide(u, v, endU, endV, side float64) (float64, float64) {
	return side, v + (side-u)*(endV-v)/(endU-u)
}
