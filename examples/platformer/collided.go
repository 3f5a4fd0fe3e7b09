package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"
)

// Point is a place in pixels, with Y down.
type Point [2]float64

// Body is a body or a patch of one. It is a map, since collided tells a member that is left out
// from one that is zero or null.
type Body map[string]any

// Tick is one frame of a world.
type Tick struct {
	Tick   int      `json:"tick"`
	Time   float64  `json:"time"`
	Paused float64  `json:"paused,omitempty"`
	Remove []string `json:"remove,omitempty"`
	Upsert []Body   `json:"upsert,omitempty"`
	Moves  []Claim  `json:"moves,omitempty"`
}

// Claim is where a client says that it went.
type Claim struct {
	Body  string  `json:"body"`
	To    Point   `json:"to"`
	Via   []Point `json:"via,omitempty"`
	Epoch int     `json:"epoch"` // never omitempty: a claim with no epoch cannot be stale
}

// Outcome is the reply to a Tick. It has one verdict for each claim, in order.
type Outcome struct {
	Moves []struct {
		Reason   string // empty if the claim was accepted
		Position Point
		Epoch    int
		Error    struct{ Detail string }
	}
	Events []struct{ Type, Trigger, Body string }
}

// World is the URL of a world, such as http://127.0.0.1:8080/v1/worlds/platformer.
type World string

var client = &http.Client{Timeout: 5 * time.Second}

// Create makes the world from its document, replacing any of the same name.
func (world World) Create(document any) error {
	return call(http.MethodPut, string(world), document, &struct{}{})
}

// Run has one tick judged.
func (world World) Run(tick Tick) (Outcome, error) {
	var outcome Outcome
	err := call(http.MethodPost, string(world)+"/tick", tick, &outcome)
	return outcome, err
}

func call(method, url string, body, reply any) error {
	encoded, err := json.Marshal(body)
	if err != nil {
		return err
	}
	request, err := http.NewRequest(method, url, bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	// Only a reply that is read to its end leaves the connection open for the next tick.
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	if response.StatusCode >= 300 {
		return fmt.Errorf("%s %s: %s: %s", method, url, response.Status, text)
	}
	return json.Unmarshal(text, reply)
}
