<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="large" tilewidth="48" tileheight="48" tilecount="20" columns="4">
 <image source="large.png" width="192" height="240"/>
 <tile id="0" type="lantern"/>
 <tile id="4" type="bell"/>
 <tile id="8" type="lift"/>
 <tile id="12" type="crusher"/>
 <tile id="16" type="gate"/>
</tileset>
