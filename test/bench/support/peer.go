// Usage: peer RUNS. Does what failover.elect does with etcd's own Raft library, on one thread, with no disk or sockets.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"

	raft "go.etcd.io/etcd/raft"
	pb "go.etcd.io/etcd/raft/raftpb"
)

const (
	nodeCount   = 5
	millisecond = int64(1000)
	second      = 1000 * millisecond
	tick        = 50 * millisecond
)

// The library's own logger would still format each line that it discards.
type quiet struct{ *raft.DefaultLogger }

func (quiet) Debugf(string, ...interface{}) {}
func (quiet) Infof(string, ...interface{})  {}

var logger = quiet{&raft.DefaultLogger{Logger: log.New(io.Discard, "", 0)}}
var voters = []uint64{1, 2, 3, 4, 5}
var seed uint64 = 1

func below(n int64) int64 {
	seed += 0x9e3779b97f4a7c15
	z := seed
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return int64((z ^ z>>31) >> 32 * uint64(n) >> 32)
}

type event struct {
	time  int64
	order int32
	// A slot of `messages`, or minus the id of the node that ticks.
	subject int32
}

func (a event) before(b event) bool { return a.time < b.time || a.time == b.time && a.order < b.order }

type node struct {
	raft        *raft.RawNode
	storage     *raft.MemoryStorage
	down, leads bool
	term        uint64
}

type cluster struct {
	nodes     [nodeCount + 1]node
	heap      []event
	messages  []pb.Message
	freeSlots []int32
	scheduled int32
	now       int64
	wins      []int64
}

func (c *cluster) push(time int64, subject int32) {
	c.scheduled++
	e := event{time, c.scheduled, subject}
	c.heap = append(c.heap, e)
	i := len(c.heap) - 1
	for ; i > 0 && e.before(c.heap[(i-1)/2]); i = (i - 1) / 2 {
		c.heap[i] = c.heap[(i-1)/2]
	}
	c.heap[i] = e
}

func (c *cluster) pop() event {
	first, size := c.heap[0], len(c.heap)-1
	e, i := c.heap[size], 0
	for child := 1; child < size; child = 2*i + 1 {
		if child+1 < size && c.heap[child+1].before(c.heap[child]) {
			child++
		}
		if !c.heap[child].before(e) {
			break
		}
		c.heap[i] = c.heap[child]
		i = child
	}
	c.heap[i] = e
	c.heap = c.heap[:size]
	return first
}

func (c *cluster) reset() {
	*c = cluster{heap: c.heap[:0], messages: c.messages[:0], freeSlots: c.freeSlots[:0], wins: c.wins[:0]}
	for id := 1; id <= nodeCount; id++ {
		storage := raft.NewMemoryStorage()
		storage.ApplySnapshot(pb.Snapshot{Metadata: pb.SnapshotMetadata{Index: 1, Term: 1, ConfState: pb.ConfState{Voters: voters}}})
		storage.SetHardState(pb.HardState{Term: 1, Commit: 1})
		raw, err := raft.NewRawNode(&raft.Config{ID: uint64(id), ElectionTick: 3, HeartbeatTick: 1, Storage: storage,
			Applied: 1, MaxSizePerMsg: 1 << 20, MaxInflightMsgs: 512, Logger: logger})
		if err != nil {
			panic(err)
		}
		c.nodes[id] = node{raft: raw, storage: storage, term: 1}
		c.push(1+below(tick), int32(-id))
	}
}

func (c *cluster) send(message *pb.Message) {
	slot := int32(len(c.messages))
	if free := len(c.freeSlots); free > 0 {
		slot, c.freeSlots = c.freeSlots[free-1], c.freeSlots[:free-1]
		c.messages[slot] = *message
	} else {
		c.messages = append(c.messages, *message)
	}
	c.push(c.now+millisecond+below(4*millisecond), slot)
}

func (c *cluster) drain(n *node) {
	for n.raft.HasReady() {
		ready := n.raft.Ready()
		if ready.HardState.Term != 0 {
			n.storage.SetHardState(ready.HardState)
			n.term = ready.HardState.Term
		}
		if len(ready.Entries) > 0 {
			n.storage.Append(ready.Entries)
		}
		if ready.SoftState != nil {
			leads := ready.RaftState == raft.StateLeader
			if leads && !n.leads {
				c.wins = append(c.wins, c.now)
			}
			n.leads = leads
		}
		for i := range ready.Messages {
			if !c.nodes[ready.Messages[i].To].down {
				c.send(&ready.Messages[i])
			}
		}
		n.raft.Advance(ready)
	}
}

func (c *cluster) runUntil(end int64) {
	for c.heap[0].time <= end {
		e := c.pop()
		c.now = e.time
		if e.subject >= 0 {
			message := &c.messages[e.subject]
			c.freeSlots = append(c.freeSlots, e.subject)
			if n := &c.nodes[message.To]; !n.down {
				n.raft.Step(*message)
				c.drain(n)
			}
		} else if n := &c.nodes[-e.subject]; !n.down {
			n.raft.Tick()
			c.drain(n)
			c.push(c.now+tick, e.subject)
		}
	}
	c.now = end
}

func (c *cluster) crashLeader() {
	leader := &c.nodes[0]
	for id := range c.nodes {
		if n := &c.nodes[id]; n.leads && n.term > leader.term {
			leader = n
		}
	}
	leader.down = true
}

func main() {
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(400)
	runs, err := strconv.Atoi(os.Args[1])
	if err != nil {
		panic(err)
	}
	c := &cluster{}
	var failovers, total int64
	for run := 0; run < runs; run++ {
		c.reset()
		c.runUntil(second)
		c.crashLeader()
		earlier := len(c.wins)
		c.runUntil(3 * second)
		if len(c.wins) > earlier {
			failovers++
			total += c.wins[earlier] - second
		}
	}
	fmt.Println(total / failovers / millisecond)
}
