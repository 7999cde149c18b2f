package pilot

import (
	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/sdk/abi"
)

// bulletSearchFuel is for each bullet on the field.
const bulletSearchFuel = 10

// flyingBullet returns one of the bot's own bullets, or nil.
func (p *Pilot) flyingBullet(id int) *engine.Bullet {
	if p.world == nil {
		return nil
	}
	p.instance.Charge(int64(len(p.world.Bullets)) * bulletSearchFuel)
	for i := range p.world.Bullets {
		bullet := &p.world.Bullets[i].Bullet
		if bullet.Seat == p.seat && bullet.ID == id {
			return bullet
		}
	}
	return nil
}

// noteEndedBullets keeps how the bot's bullets ended, so that it need not be woken to hear of each.
func (p *Pilot) noteEndedBullets() {
	if p.world.Tick == 1 {
		p.endedBullets = p.endedBullets[:0]
	}
	events := p.world.Events(p.seat)
	for i := range events {
		e := &events[i]
		if e.Type != engine.BulletHit && e.Type != engine.BulletMissed && e.Type != engine.BulletHitBullet {
			continue
		}
		for len(p.endedBullets) <= e.Bullet.ID {
			p.endedBullets = append(p.endedBullets, engine.Bullet{})
		}
		ended := e.Bullet
		if e.Type == engine.BulletHit {
			ended.X, ended.Y = e.RestX, e.RestY
		}
		p.endedBullets[ended.ID] = ended
	}
}

func (p *Pilot) traceBullet(b *block, id int) {
	if id > 0 && id < len(p.endedBullets) && p.endedBullets[id].ID == id {
		b.words[abi.Answer] = 1
		b.writeBullet(abi.AnswerBullet, &p.endedBullets[id], false)
		return
	}
	bullet := p.flyingBullet(id)
	b.answerBullet(bullet, bullet != nil)
}
