"""How people at any table talk, beside how rules are written. One game's own slang is in its entries' aliases."""

SMALL_TALK = """
a about actually after again all allowed also am an and another any anybody anyone anything are as at be because been
before being both but by can cannot cant chart could did didnt do does doesnt doing done dont each else even ever
exactly for from get gets getting give gives go goes going gonna got guy guys had happen happens has have having he
hed her here hers hes him his how hows i id if im in into is isnt it its ive just know let lets like make makes many
may me mean means might much must my need needs no not now of off ok on one or our out please really rule rules s same
say says shall she should so some somebody someone something still supposed t table tables tell than that thats the
their them then there these they thing things this those to too try trying up us use used uses using versus very vs
wanna want wants was way we were what whats when whenever where whether which while who whom whos whose why will with
wont work works would you your
"""
"""Words that a question can do without. They still count as part of a phrase, or where nothing else is typed."""

SAME = """
ammo, ammunition
armor piercing, ap, armor penetration
autofire, full auto, automatic fire
blast, explosion, explosive, blow up
buy, purchase, shop
climb, scale
conceal, hide, hidden
cost, price
crit, critical
damage, dmg
dark, darkness, unlit
death, die, dying, dead, kill
defense, defend, defender
difficulty, difficult
dodge, evade, evasion
drop, fall
drown, suffocate, hold breath
fist, punch, unarmed, brawl, fistfight, barehanded
flee, run away, retreat, surrender, morale
glitch, botch, fumble, critical failure
grab, grapple, wrestle, subdue
grenade, nade
gun, firearm
heal, recover, recovery, regain
hit points, hp, health
initiative, init, ini, turn order
jump, leap
magazine, mag, clip
mage, magician, wizard, caster
melee, close combat, hand to hand, hth
meter, m
modifier, mod
move, movement
npc, mook, goon, enemy
poison, toxin, venom
prone, lying down
repair, fix, mend
reroll, re roll, roll again
run, sprint
shoot, shot, fire, gunfire
smartlink, smartgun
smg, submachine gun
stabilize, stop bleeding
summon, conjure, call up
surprise, ambush
target number, tn
test, check
throw, thrown, threw, toss, lob
tie, draw
unconscious, knocked out, knock out, pass out, out cold, ko, black out
vehicle, car
wound, injury, injured, hurt
"""
"""Each line's words and phrases stand for one another."""

LEADS_TO = """
penalty, bonus, minus, malus: modifier
how far, distance, dist, how close: range, distance, meter
how fast, how quickly, speed: speed, rate, movement
how long, how soon: time, interval, duration
how hard, how difficult: difficulty, threshold
how tough, how strong, sturdy: rating
go first, goes first, act first, acts first, who acts, whose turn: initiative
bullet: ammunition, ranged attack
soak, absorb, shrug off: resist, resistance
stack, on top, combine: layer, stack
help, assist, work together: teamwork
see, spot, notice, hear: perception, visibility
sneak, sneak past: stealth, infiltration
fall over, fall down, knocked over, knocked down, off his feet: knockdown, prone
get up, getting up, stand up: prone, stand
wait, hold action, ready action: delay, hold
aim for, aim at, in the head, in the leg, headshot: called shot, aimed shot
two guns, two pistols, two weapons, dual wield, akimbo: second, dual, akimbo
no skill, untrained, unskilled, dont have the skill, dont have that skill, without the skill: default, untrained
patch up, bandage, medic: first aid
wake up, come round: unconscious, recovery
lie, bluff, trick, deceive: con, persuasion
haggle, bargain: negotiation, trading
threaten, scare: intimidation
hack, deck, netrun: matrix, net
sell, pawn: fence
xp, experience, level up, advance: improvement, karma
money, cash, pay: cost, pay
cop, police: lawman, police
night, pitch black: darkness
fog, mist: fog, smoke
on fire, burn, flame: fire, burning
sword, knife, blade: melee, blade
pistol, handgun: pistol, handgun
rounds left, out of ammo, empty: reload
break, smash, bust, kick in: break, barrier
stats, stat block: npc, figures
protect, shield, guard against, ward off: defense, protection
stat: attribute
wall, door, window: barrier
pin down, covering fire, keep heads down: suppressive
gang up, outnumber, two on one: friends, outnumbered
bounce, land, go wide: scatter
off guard, unaware, sneak attack, jump them, get the drop: surprise
arrive, deliver, order: delivery
arm, leg: limb
zero, 0 hp, no hp, zero hp: 0, dying, mortally
bleed, bleed out: dying, overflow
sleep: rest
drive, pilot, steer: vehicle, driving
pursuit, pursue: chase
drug, dose, high on: drug, addiction
lockpick, pick a lock, pick the lock, unlock: lock, maglock
implant, chrome, ware: cyberware
payday, reward: pay, award
max, maximum: maximum, extreme
thresh: threshold
vis: visibility
frag: fragmentation
regen: healing
"""
"""What stands before the colon may be asking about what stands after it, but not the other way round."""
