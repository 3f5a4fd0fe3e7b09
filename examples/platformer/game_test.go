package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"testing"
)

const stepsPerTick = 2 // the page's physics runs at 60 Hz

// path is a player's place at each step of the page's physics.
type path []Point

var (
	testWorld World
	plays     struct {
		Tour      path
		Corrected path
		Random    []path
		Hopping   []path
		Cheats    map[string]path
	}
)

func TestMain(m *testing.M) {
	player := exec.Command("node", "testdata/play.js")
	player.Stderr = os.Stderr
	if err := json.Unmarshal(must(player.Output()), &plays); err != nil {
		log.Fatal(err)
	}
	url, stop, err := startCollided()
	if err != nil {
		log.Fatal(err)
	}
	defer stop()
	testWorld = World(url + "/v1/worlds/platformer")
	m.Run()
}

func newGame() *Game {
	return must(NewGame(testWorld, readBody("level.json"), readBody("player.json")))
}

// link is how reports reach the game.
type link struct {
	stride  int  // steps between reports
	via     bool // whether the places between reports are sent
	stall   int  // steps of every two seconds for which reports are held up
	standAt int  // the step, if any, from which the game server stands still for a second
}

var likeThePage = link{stride: 3, via: true}

// send reports the places from first on that are due by step, and gives the first that is left.
func (link link) send(game *Game, id string, places path, first, step int) int {
	if step%120 < link.stall {
		return first
	}
	for ; first+link.stride <= step && first+link.stride <= len(places); first += link.stride {
		last := first + link.stride - 1
		claim := Claim{Body: id, To: places[last]}
		if link.via {
			claim.Via = places[first:last]
		}
		game.Report(claim)
	}
	return first
}

// replay plays the paths together in simulated time, and gives the players as they end. They never
// hear of a correction or a respawn, so all that they claim after one is stale.
func replay(t *testing.T, game *Game, link link, paths ...path) []Player {
	t.Helper()
	ids, sent, steps := make([]string, len(paths)), make([]int, len(paths)), 0
	for index, places := range paths {
		ids[index] = game.Join()
		if len(places) > steps {
			steps = len(places)
		}
	}
	for step := 0; step < steps+60; step += stepsPerTick {
		if link.standAt > 0 && step > link.standAt && step < link.standAt+60 {
			continue
		}
		for index, places := range paths {
			sent[index] = link.send(game, ids[index], places, sent[index], step)
		}
		if err := game.Step(float64(step) / 60); err != nil {
			t.Fatal(err)
		}
	}
	players := make([]Player, len(paths))
	for index, id := range ids {
		players[index] = game.Players()[id]
	}
	return players
}

var links = map[string]link{
	"as the page reports": likeThePage,
	"at 10 Hz, no via":    {stride: 6},
	"with stalls":         {stride: 3, via: true, stall: 24},
	"with a server pause": {stride: 3, via: true, standAt: 110},
}

func TestTheTourReachesTheFlagUnrefused(t *testing.T) {
	for name, link := range links {
		player := replay(t, newGame(), link, plays.Tour)[0]
		if player.Refusals != 0 || player.Flags != 1 {
			t.Errorf("%s: %+v", name, player)
		}
	}
}

func TestRandomPlayIsNeverRefused(t *testing.T) {
	for name, link := range links {
		for index, player := range replay(t, newGame(), link, plays.Random...) {
			if player.Refusals != 0 || player.heardAt < 29 {
				t.Errorf("%s, seed %d: %+v", name, index+1, player)
			}
		}
	}
}

// Where planks hold, a jump that only just fails to clear one must land on it.
func TestPlayersWhoMayNotDropAreNeverRefused(t *testing.T) {
	template := readBody("player.json")
	delete(template["mover"].(map[string]any), "drop_through")
	game := must(NewGame(testWorld, readBody("level.json"), template))
	for index, player := range replay(t, game, likeThePage, plays.Hopping...) {
		if player.Refusals != 0 {
			t.Errorf("seed %d: %+v", index+1, player)
		}
	}
}

// The tour must really use an ability, if it is refused where only that one is missing.
func TestTheTourNeedsEveryAbility(t *testing.T) {
	for _, member := range []string{"one_way", "drop_through", "air_jumps", "climb", "launch"} {
		level, template := readBody("level.json"), readBody("player.json")
		delete(template["mover"].(map[string]any), member)
		for _, body := range level["bodies"].([]any) {
			delete(body.(map[string]any), member)
		}
		player := replay(t, must(NewGame(testWorld, level, template)), likeThePage, plays.Tour)[0]
		if player.Refusals != 1 || player.Flags != 0 {
			t.Errorf("without %s: %+v", member, player)
		}
	}
}

func TestCheatsAreRefused(t *testing.T) {
	reasons := map[string]string{
		"speed": "too_fast", "jumps": "airborne", "ladder": "airborne", "ghost": "blocked",
	}
	for cheat, reason := range reasons {
		player := replay(t, newGame(), likeThePage, plays.Cheats[cheat])[0]
		if player.Reason != reason || player.Epoch != 1 || player.Flags != 0 {
			t.Errorf("%s: want %s, got %+v", cheat, reason, player)
		}
	}
}

func TestAPlayerPutSlightlyIntoAWallComesOut(t *testing.T) {
	player := replay(t, newGame(), likeThePage, plays.Corrected)[0]
	if player.Refusals != 0 || player.Position != (Point{270, 484}) {
		t.Errorf("%+v", player)
	}
}

func TestASilentPlayerLeaves(t *testing.T) {
	game := newGame()
	id := game.Join()
	for now := 0.0; now < idleSeconds+1; now += tickSeconds {
		if err := game.Step(now); err != nil {
			t.Fatal(err)
		}
	}
	if game.Report(Claim{Body: id}) {
		t.Error("its report is still taken")
	}
	if call("GET", fmt.Sprint(testWorld, "/bodies/", id), nil, &Body{}) == nil {
		t.Error("its body is still in the world")
	}
}
