// Arguments of commands, with as many forms on the wire as there are.

export const TEXT = '{text:"né😀",color:"#12ab34",bold:true,hover_event:{action:"show_text",value:"tip"},'
  + 'click_event:{action:"run_command",command:"/list"},'
  + 'extra:["plain",{translate:"chat.type.text",with:["a",{keybind:"key.jump"}]}]}';

const EFFECT = '{id:"speed",amplifier:1,duration:40,show_icon:true}';
const BURST = '{shape:"star",colors:[I;255],fade_colors:[I;65280],has_trail:true}';
const PATTERNS = '[{pattern:"creeper",color:"red"}]';

/** One component each, so that a failure names it. */
export const ITEMS = [
  ...[
    "damage=3", "max_damage=9", "unbreakable={}", "repair_cost=2", "enchantments={sharpness:3}",
    "enchantment_glint_override=true", "custom_data={a:[1,2]}", 'custom_name={text:"Né",color:"red"}',
    'item_name="Name"', 'lore=["one",{text:"two",italic:false}]', "rarity=epic", "glider={}",
    'tooltip_display={hidden_components:["lore"]}',
  ].map((component) => `iron_sword[${component}]`),
  ...[
    "max_stack_size=7", "dyed_color=255", "map_color=255", "map_id=4", "base_color=red", "dye=lime",
    "stored_enchantments={mending:1}", 'trim={material:"gold",pattern:"coast"}',
    `banner_patterns=${PATTERNS}`, 'pot_decorations=["brick","angler_pottery_sherd","brick","brick"]',
    `potion_contents={potion:"healing",custom_color:1,custom_name:"x",custom_effects:[${EFFECT}]}`,
    "potion_duration_scale=0.5", 'suspicious_stew_effects=[{id:"speed",duration:20}]',
    "ominous_bottle_amplifier=2", `firework_explosion=${BURST}`,
    `fireworks={flight_duration:2,explosions:[${BURST}]}`, 'writable_book_content={pages:["one"]}',
    'written_book_content={title:"T",author:"A",pages:["one"]}', 'block_state={facing:"east"}',
    'instrument="ponder_goat_horn"', 'jukebox_playable="cat"', 'painting/variant="kebab"',
    'villager/variant="snow"', "axolotl/variant=gold", "salmon/size=large",
    "tropical_fish/base_color=red", "tropical_fish/pattern_color=red", "wolf/collar=red",
    "cat/collar=red", "sheep/color=red", "shulker/color=red",
  ].map((component) => `stick[${component}]`),
];

export const ENTITIES = [
  ...["pig", "cow", "chicken", "spider", "skeleton", "enderman", "zombified_piglin", "oak_boat",
    "minecart", "armor_stand", "arrow", "snowball", "falling_block"].map((type) => [type, "{}"]),
  ["sheep", "{Color:3b,Age:-500}"],
  ["creeper", "{powered:1b}"],
  ["zombie", `{CustomName:${TEXT},equipment:{head:{id:"iron_helmet"},mainhand:{id:"iron_axe"}}}`],
  ["item", '{Item:{id:"apple",count:2}}'],
  ["experience_orb", "{Value:5}"],
  ["tnt", "{fuse:200}"],
];

export const BLOCKS = [
  'oak_sign{front_text:{messages:["a","b","c","d"]}}', `white_banner{patterns:${PATTERNS}}`,
  "red_bed", "campfire", "spawner", "player_head", "decorated_pot", "shulker_box", "lectern",
  "command_block", "beacon", "bell", "glowstone", "note_block",
];

export const PARTICLES = [
  "flame", "dust{color:[1,0,0],scale:1}", 'block{block_state:"stone"}', 'item{item:"apple"}',
  "dust_color_transition{from_color:[1,0,0],to_color:[0,1,0],scale:1}",
];
