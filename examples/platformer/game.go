package main

import (
	"fmt"
	"log"
	"sync"
)

const (
	tickSeconds = 1.0 / 30
	idleSeconds = 10 // a player who is silent for this long has left
	mostWaiting = 64 // claims of one player in one tick
)

// Player is what every client is told of one. A client gives way when Epoch is ahead of its own.
type Player struct {
	Position Point  `json:"position"`
	Epoch    int    `json:"epoch"`
	Flags    int    `json:"flags"`
	Refusals int    `json:"refusals"`
	Reason   string `json:"reason"` // of the last refusal
	heardAt  float64
	waiting  int
}

// Game gathers what players report, and has it judged once a tick.
type Game struct {
	world    World
	template Body // a player's body
	start    Point

	mutex   sync.Mutex
	players map[string]*Player
	joined  int
	next    Tick // filled until it is sent; its Tick and Time are still those of the last one
}

// NewGame makes the world. Each player will be a copy of template.
func NewGame(world World, level, template Body) (*Game, error) {
	game := &Game{world: world, template: template, players: map[string]*Player{}}
	for axis, value := range template["position"].([]any) {
		game.start[axis] = value.(float64)
	}
	return game, world.Create(level)
}

// Join adds a player at the start, and gives the id of its body.
func (game *Game) Join() string {
	game.mutex.Lock()
	defer game.mutex.Unlock()
	game.joined++
	id := fmt.Sprint("player-", game.joined)
	body := Body{"id": id}
	for name, value := range game.template {
		body[name] = value
	}
	game.next.Upsert = append(game.next.Upsert, body)
	game.players[id] = &Player{Position: game.start, heardAt: game.next.Time}
	return id
}

// Report keeps a claim for the next tick. It is false if the player has left or is flooding.
func (game *Game) Report(claim Claim) bool {
	game.mutex.Lock()
	defer game.mutex.Unlock()
	player := game.players[claim.Body]
	if player == nil || player.waiting == mostWaiting {
		return false
	}
	player.heardAt = game.next.Time
	player.waiting++
	game.next.Moves = append(game.next.Moves, claim)
	return true
}

// Players gives everyone as the last tick left them.
func (game *Game) Players() map[string]Player {
	game.mutex.Lock()
	defer game.mutex.Unlock()
	players := map[string]Player{}
	for id, player := range game.players {
		players[id] = *player
	}
	return players
}

// Step runs one tick. now is in seconds, on a steady clock that began with the game.
func (game *Game) Step(now float64) error {
	game.mutex.Lock()
	defer game.mutex.Unlock()
	tick := game.takeTick(now)
	outcome, err := game.world.Run(tick)
	if err != nil {
		return err
	}
	game.applyVerdicts(tick.Moves, outcome)
	for _, event := range outcome.Events {
		if event.Trigger == "flag" && event.Type == "enter" {
			game.score(event.Body)
		}
	}
	return nil
}

func (game *Game) takeTick(now float64) Tick {
	tick := game.next
	// If this server stood still, claims have piled up through no fault of the players.
	if late := now - tick.Time - tickSeconds; late > tickSeconds {
		tick.Paused = late
	}
	for id, player := range game.players {
		player.heardAt += tick.Paused
		player.waiting = 0
		if now-player.heardAt > idleSeconds {
			tick.Remove = append(tick.Remove, id)
			delete(game.players, id)
		}
	}
	tick.Tick++
	tick.Time = now
	game.next = Tick{Tick: tick.Tick, Time: now}
	return tick
}

func (game *Game) applyVerdicts(claims []Claim, outcome Outcome) {
	for index, verdict := range outcome.Moves {
		id := claims[index].Body
		if verdict.Reason == "invalid" {
			log.Printf("bad claim from %s: %s", id, verdict.Error.Detail)
			continue
		}
		player := game.players[id]
		player.Position, player.Epoch = verdict.Position, verdict.Epoch
		if verdict.Reason != "" && verdict.Reason != "stale" {
			player.Refusals++
			player.Reason = verdict.Reason
		}
	}
}

// score counts a flag, and sends the player back to the start.
func (game *Game) score(id string) {
	player := game.players[id]
	player.Flags++
	player.Position = game.start
	player.Epoch++ // as the teleport will
	respawn := Body{"id": id, "position": game.start, "teleport": true}
	game.next.Upsert = append(game.next.Upsert, respawn)
}
