extends "runner.gd"
## Measures the export with no lab: plays scripted episodes against it, prints the win rate, and quits.

const ExportEpisode := preload("export_episode.gd")
const Settings := preload("settings.gd")

const PREFIX: String = "--genie-"
const FAILURE_CODE: int = 4

var _settings: Settings
var _options: Dictionary[String, String] = {"episodes": "", "skill": "0.5", "style": "", "difficulty": "", "seed": "1"}


static func is_wanted() -> bool:
	return Array(OS.get_cmdline_user_args()).any(func(argument: String) -> bool: return argument.begins_with(PREFIX))


func _init(settings: Settings) -> void:
	_settings = settings


func _ready() -> void:
	await get_tree().process_frame
	var failure: String = _read_options()
	if failure.is_empty():
		failure = await _measure()
	if failure:
		printerr("genie: " + failure)
	get_tree().quit(FAILURE_CODE if failure else 0)


func _read_options() -> String:
	for argument: String in OS.get_cmdline_user_args():
		if not argument.begins_with(PREFIX):
			continue
		var option: String = argument.trim_prefix(PREFIX).get_slice("=", 0)
		if not (_options.has(option) and argument.contains("=")):
			return "%s is not %sNAME=VALUE, with one of the names %s" % [argument, PREFIX, ", ".join(_options.keys())]
		_options[option] = argument.get_slice("=", 1)
	var skill: String = _options["skill"]
	if not _options["episodes"].is_valid_int() or _options["episodes"].to_int() < 1 or not _options["seed"].is_valid_int():
		return "--genie-episodes must be a whole number from 1, and --genie-seed a whole number"
	if not skill.is_valid_float() or skill.to_float() < 0.0 or skill.to_float() > 1.0:
		return "--genie-skill must be a number from 0 to 1"
	if _options["style"] and _options["style"] not in _settings.styles:
		return "--genie-style must be one of: " + ", ".join(_settings.styles)
	if _options["difficulty"]:
		_settings.difficulty = _options["difficulty"]
	return ""


func _measure() -> String:
	var seeds: RandomNumberGenerator = RandomNumberGenerator.new()
	seeds.seed = _options["seed"].to_int()
	var outcomes: Array[Episode.Outcome] = []
	ExportEpisode.keep_pool_in_memory()
	for number: int in _options["episodes"].to_int():
		var episode: Episode = ExportEpisode.open(_settings, seeds.randi())
		if not episode.has_minds or episode.failure:
			return episode.failure if episode.failure else "there is no export at " + _settings.exported
		episode.is_scripted = true
		episode.skill = _options["skill"].to_float()
		episode.style = _options["style"]
		load_scene(episode, seeds.randi())
		var failure: String = await await_end(episode)
		if failure:
			return failure
		outcomes.append(episode.outcome)
	var won: int = outcomes.count(Episode.Outcome.PLAYER_WON)
	print("The player won %d of %d episodes (%.1f%%), and %d timed out." % [won, outcomes.size(), 100.0 * won / outcomes.size(), outcomes.count(Episode.Outcome.TIMED_OUT)])
	return ""
