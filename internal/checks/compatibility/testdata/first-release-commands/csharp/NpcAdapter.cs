// This file is yours: fill it in, rename it or move it. No export overwrites it.
//
// Decisions per game second: 10. The casts were measured at that rate, and NpcDriver keeps to it.
// A tree compares senses with plain numbers, so give each in the unit and range stated. A flag is 0 or 1.
// An action's method is called at every decision that chooses it. Keep doing it until another is called.
// What no tree uses is never called.
namespace Genie
{
    using System;

    /// <summary>Connects one NPC to the game. It may as well be a MonoBehaviour.</summary>
    public class NpcAdapter : INpcBody
    {
        /// <summary>sees_player: the player is in sight. Unit: flag. Range: 0 to 1.</summary>
        public double SenseSeesPlayer() => throw new NotImplementedException();

        /// <summary>alert: it has seen or heard the player, or been warned. Unit: flag. Range: 0 to 1. No tree uses it.</summary>
        public double SenseAlert() => throw new NotImplementedException();

        /// <summary>distance: to where it last knew the player to be; 99 before it is alert. Unit: cells. Range: 0 to 99.</summary>
        public double SenseDistance() => throw new NotImplementedException();

        /// <summary>in_range: the player is in sight and its weapon reaches. Unit: flag. Range: 0 to 1. No tree uses it.</summary>
        public double SenseInRange() => throw new NotImplementedException();

        /// <summary>health: its own health. Unit: share. Range: 0 to 1.</summary>
        public double SenseHealth() => throw new NotImplementedException();

        /// <summary>under_fire: rises with each shot at it, and fades. Unit: share. Range: 0 to 1. No tree uses it.</summary>
        public double SenseUnderFire() => throw new NotImplementedException();

        /// <summary>in_cover: cover stands between it and where it last knew the player to be. Unit: flag. Range: 0 to 1. No tree uses it.</summary>
        public double SenseInCover() => throw new NotImplementedException();

        /// <summary>melee: it has no gun, or an empty one. Unit: flag. Range: 0 to 1. No tree uses it.</summary>
        public double SenseMelee() => throw new NotImplementedException();

        /// <summary>ammo: rounds left in its gun; 0 without one. Unit: share. Range: 0 to 1. No tree uses it.</summary>
        public double SenseAmmo() => throw new NotImplementedException();

        /// <summary>ammo_distance: to the nearest container in its zone; 99 if there is none or it has no gun. Unit: cells. Range: 0 to 99. No tree uses it.</summary>
        public double SenseAmmoDistance() => throw new NotImplementedException();

        /// <summary>weapon_distance: to the nearest better weapon in sight; 99 if there is none. Unit: cells. Range: 0 to 99. No tree uses it.</summary>
        public double SenseWeaponDistance() => throw new NotImplementedException();

        /// <summary>allies: others of its wave who are still fighting. Unit: NPCs. Range: 0 to 99. No tree uses it.</summary>
        public double SenseAllies() => throw new NotImplementedException();

        /// <summary>losses: how much of the rest of its wave has fallen or given up. Unit: share. Range: 0 to 1. No tree uses it.</summary>
        public double SenseLosses() => throw new NotImplementedException();

        /// <summary>player_health: the player's health when last seen. Unit: share. Range: 0 to 1. No tree uses it.</summary>
        public double SensePlayerHealth() => throw new NotImplementedException();

        /// <summary>player_in_cover: the player is in sight, behind cover. Unit: flag. Range: 0 to 1. No tree uses it.</summary>
        public double SensePlayerInCover() => throw new NotImplementedException();

        /// <summary>player_facing: the player is in sight, and looking its way. Unit: flag. Range: 0 to 1. No tree uses it.</summary>
        public double SensePlayerFacing() => throw new NotImplementedException();

        /// <summary>combat_time: since it became alert. Unit: s. Range: 0 to 99. No tree uses it.</summary>
        public double SenseCombatTime() => throw new NotImplementedException();

        /// <summary>lost_time: since it last had news of the player; 99 before it is alert. Unit: s. Range: 0 to 99. No tree uses it.</summary>
        public double SenseLostTime() => throw new NotImplementedException();

        /// <summary>action_time: since it took up its present action. Unit: s. Range: 0 to 99. No tree uses it.</summary>
        public double SenseActionTime() => throw new NotImplementedException();

        /// <summary>idle: stand still. Duration: 0.1 s. No tree uses it.</summary>
        public void DoIdle() => throw new NotImplementedException();

        /// <summary>patrol: stroll from place to place in its zone. Duration: 0.1 s.</summary>
        public void DoPatrol() => throw new NotImplementedException();

        /// <summary>pick_up: fetch the nearest better weapon in sight. Duration: 0.1 s. No tree uses it.</summary>
        public void DoPickUp() => throw new NotImplementedException();

        /// <summary>resupply: go to a container and refill its gun. Duration: 0.1 s. No tree uses it.</summary>
        public void DoResupply() => throw new NotImplementedException();

        /// <summary>surrender: give up and leave the fight for good, if the player is in sight; otherwise stand still. Duration: 0.1 s. No tree uses it.</summary>
        public void DoSurrender() => throw new NotImplementedException();

        /// <summary>search: go to where the player last was, then through its zone. Duration: 0.1 s. No tree uses it.</summary>
        public void DoSearch() => throw new NotImplementedException();

        /// <summary>attack: stand and fire, first walking into range if need be. Duration: 0.1 s.</summary>
        public void DoAttack() => throw new NotImplementedException();

        /// <summary>press: walk at the player, firing fast and wide. Duration: 0.1 s. No tree uses it.</summary>
        public void DoPress() => throw new NotImplementedException();

        /// <summary>charge: sprint at the player, firing on the way. Duration: 0.1 s.</summary>
        public void DoCharge() => throw new NotImplementedException();

        /// <summary>flank: run silently to the player's side, firing once there or unwatched. Duration: 0.1 s. No tree uses it.</summary>
        public void DoFlank() => throw new NotImplementedException();

        /// <summary>take_cover: run to the nearest cover, crouch, and fire slowly. Duration: 0.1 s.</summary>
        public void DoTakeCover() => throw new NotImplementedException();

        /// <summary>give_ground: back away within its zone, firing. Duration: 0.1 s. No tree uses it.</summary>
        public void DoGiveGround() => throw new NotImplementedException();

        /// <summary>flee: run out of the player's sight within its zone, and hide. Duration: 0.1 s. No tree uses it.</summary>
        public void DoFlee() => throw new NotImplementedException();
    }
}
